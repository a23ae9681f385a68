#include "api/bill.hpp"

#include <fmt/format.h>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/analysis/bills.hpp"
#include "reports/tables/bill_table.hpp"

namespace topofront::api {

Bill bill(const Context& context, const Design& design, const Model& model, Count since) {
  detail::Call call(context.state());
  call.carry(model.notes());
  call.carry(design.notes());
  const Settings settings = call.settings(model.state().model);
  Count endpoints = 0;
  const topofront::Bill made = call.run([&] {
    const topofront::Design chosen = detail::design_in(context, design.state());
    Analysis analysis(chosen.shape, settings);
    const Cluster cluster = Cluster::checked(analysis, chosen);
    cluster.require_earlier_size(since);
    topofront::Bill priced = bill_of(cluster, since);
    endpoints = cluster.endpoints().floor();
    return priced;
  });
  if (!made.rate_error.empty()) throw InputError(design.name() + ": " + made.rate_error);
  for (const std::string& doubt :
       hardware_doubts(settings.model.hardware, endpoints, settings.model.floor.rack_endpoints))
    call.tell({Note::Level::note, Note::Topic::input, doubt});
  call.tell_of_prices(settings.model, {&metric_named("cost")});
  if (!made.watts) call.tell_of_prices(settings.model, {&metric_named("power")});
  if (!made.obstacle.empty())
    call.tell(
        {Note::Level::alert, Note::Topic::answer,
         fmt::format("{} cannot be built: {}; add such a part with --catalogue, or choose another design",
                     design.name(), made.obstacle)});
  Bill result{.obstacle = made.obstacle,
              .metres = made.metres,
              .racks = made.racks,
              .notes = call.take_notes(),
              .report = Report(detail::ReportState{bill_table(made)})};
  for (const topofront::Bill::Line& line : made.lines)
    result.lines.push_back({line.part->name, line.part->kind == Part::Kind::box,
                            static_cast<Count>(line.count), line.metres(), line.cost(), line.watts(),
                            std::string(line.part->kind_name())});
  if (made.obstacle.empty()) result.cost = made.cost;
  if (made.obstacle.empty()) result.watts = made.watts;
  return result;
}

}  // namespace topofront::api
