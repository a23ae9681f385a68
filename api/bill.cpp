#include "api/bill.hpp"

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/analysis/bills.hpp"
#include "reports/tables/bill_table.hpp"

namespace topofront::api {

Bill bill(const Context& context, const Design& design, const Model& model) {
  detail::Call call(context.state());
  call.carry(model.notes());
  call.carry(design.notes());
  const Settings settings = call.settings(model.state().model);
  const topofront::Bill made = call.run([&] {
    return Analysis(detail::design_in(context, design.state()).shape, settings)
        .facet<Bills>()
        .bill(design.p());
  });
  call.tell_of_prices(settings.model, {&metric_named("cost")});
  if (!made.watts) call.tell_of_prices(settings.model, {&metric_named("power")});
  Bill result{.obstacle = made.obstacle,
              .metres = made.metres,
              .racks = made.racks,
              .notes = call.take_notes(),
              .report = Report(detail::ReportState{bill_table(made)})};
  for (const topofront::Bill::Line& line : made.lines)
    result.lines.push_back({line.part->name, line.is_switch, static_cast<Count>(line.count), line.metres(),
                            line.cost(), line.watts()});
  if (made.obstacle.empty()) result.cost = made.cost;
  if (made.obstacle.empty()) result.watts = made.watts;
  return result;
}

}  // namespace topofront::api
