#include "api/evaluate.hpp"

#include <fmt/format.h>

#include "api/internal/call.hpp"
#include "api/internal/front_forms.hpp"
#include "api/internal/states.hpp"
#include "engine/analysis/bills.hpp"
#include "engine/analysis/worst_case.hpp"
#include "reports/prose/notes.hpp"
#include "reports/tables/design_table.hpp"
#include "reports/tables/placement_tables.hpp"

namespace topofront::api {
namespace {

struct Evaluated {
  std::vector<const Metric*> columns;
  std::vector<topofront::Row> rows;
  std::optional<std::vector<Count>> worst_targets = {};
};

/// From the endpoints of one copy, counted node by node, to all of them in their order.
std::vector<Count> in_every_rail(const std::vector<Count>& targets, const Cluster& cluster) {
  const EndpointOrder order = cluster.order();
  std::vector<Count> first_rail;
  for (Count host = 0; host < cluster.hosts(); ++host) {
    for (Count slot = 0, slots = cluster.network().endpoints_at(host, cluster.p()); slot < slots; ++slot)
      first_rail.push_back(order.endpoint(0, {host, slot}));
  }
  std::vector<Count> all(targets.size() * order.rails());
  for (size_t i = 0; i < targets.size(); ++i) {
    for (Count rail = 0; rail < order.rails(); ++rail)
      all[first_rail[i] + rail] = first_rail[targets[i]] + rail;
  }
  return all;
}

void evaluate_one(detail::Call& call, const topofront::Design& design, const Settings& settings,
                  Evaluated& held) {
  const std::vector<const Metric*>& columns = held.columns;
  Analysis analysis(design.shape, settings);
  topofront::Row& row = held.rows.emplace_back(topofront::Row{.design = design});
  const Cluster cluster = Cluster::checked(analysis, design);
  if (any_is_priced(columns) && !bills_of(cluster).totals(cluster).cost) {
    const topofront::Bill bill = bill_of(cluster);
    if (!bill.rate_error.empty()) throw InputError(design.name() + ": " + bill.rate_error);
    call.tell({Note::Level::note, Note::Topic::answer,
               fmt::format("{} has no cost or power, as {}", design.name(), bill.obstacle)});
  }
  complete(row, analysis, columns);
  if (!held.worst_targets) return;
  const WorstCase::Traffic worst = cluster.network().facet<WorstCase>().hardest_traffic(cluster.p());
  call.tell({Note::Level::note, Note::Topic::answer, "the hardest traffic found is " + worst.name});
  held.worst_targets = in_every_rail(worst.targets, cluster);
}

}  // namespace

Evaluation evaluate(const Context& context, const std::vector<Design>& designs,
                    const EvaluateOptions& options) {
  DesignReport table;
  for (const std::string& name : options.metrics) table.emphasized.push_back(&metric_named(name));
  if (options.keeps_worst_traffic) {
    if (designs.size() != 1)
      throw InputError(
          fmt::format("the worst traffic is that of one design, and there are {}; give one", designs.size()));
    table.emphasized.push_back(&metric_named("throughput_worst"));
  }
  table.metrics = metric_columns(table.emphasized);
  const topofront::Model& model = options.model.state().model;
  require_workload(table.metrics, model);
  detail::Call call(context.state());
  call.carry(options.model.notes());
  std::vector<topofront::Design> chosen;
  for (const Design& design : designs) {
    chosen.push_back(detail::design_in(context, design.state()));
    call.carry(design.notes());
  }

  Settings settings = call.watched_settings(model);
  settings.use_structure = options.use_structure;
  settings.store = call.cache();
  call.tell_of_prices(model, table.metrics);
  for (const Metric* metric : table.metrics) {
    if (metric->needs_rate && !model.hardware.endpoint_gbps)
      call.tell({Note::Level::note, Note::Topic::answer,
                 fmt::format("{} is empty without the endpoints' rate; give --hardware endpoint_gbps=X",
                             metric->name)});
  }
  const auto held = std::make_shared<Evaluated>(Evaluated{table.metrics, {}});
  if (options.keeps_worst_traffic) held->worst_targets.emplace();
  for (const topofront::Design& design : chosen) {
    call.run([&] { evaluate_one(call, design, settings, *held); });
    call.progress("evaluating", static_cast<double>(held->rows.size()) / static_cast<double>(chosen.size()));
  }
  const Asked asked{.words = Vocabulary::of(model),
                    .leading = table.emphasized,
                    .prices = any_is_priced(table.metrics) ? price_source(model) : "",
                    .cautions = cut_short_notes(held->rows, held->columns)};
  FrontReport compared{.title = "Designs compared", .asked = {asked}};
  if (any_is_priced(table.metrics)) compared.about.emplace_back("catalogue", model.catalogue->name);
  for (const std::string& remark : asked.cautions) {
    call.tell({Note::Level::note, Note::Topic::run, remark});
    compared.about.emplace_back("caution", remark);
  }

  std::vector<Row> rows;
  for (const topofront::Row& row : held->rows) {
    rows.emplace_back(detail::RowState{context.state(), held, held->columns, row});
    table.lines.push_back({&row, ""});
    table.families.push_back(row.design.shape.family);
  }
  compared.front = design_table(std::move(table));
  const auto overview = [held](const FrontReport& own) { return table_overview(own, held->rows); };
  Evaluation evaluation{
      std::move(rows), call.take_notes(),
      detail::front_forms(context.state(), {compared, compared.front, overview, held, true})};
  if (held->worst_targets)
    evaluation.worst_traffic.emplace(detail::ReportState{permutation_table(*held->worst_targets), held});
  return evaluation;
}

}  // namespace topofront::api
