#include "api/evaluate.hpp"

#include <fmt/format.h>

#include "api/internal/call.hpp"
#include "api/internal/front_forms.hpp"
#include "api/internal/states.hpp"
#include "engine/analysis/bills.hpp"
#include "reports/tables/design_table.hpp"

namespace topofront::api {
namespace {

struct Evaluated {
  std::vector<const Metric*> columns;
  std::vector<topofront::Row> rows;
};

topofront::Row evaluate_one(detail::Call& call, const topofront::Design& design,
                            const std::vector<const Metric*>& columns, const Settings& settings) {
  Analysis analysis(design.shape, settings);
  topofront::Row row{.design = design};
  complete(row, analysis, columns);
  if (Bills& bills = analysis.facet<Bills>(); any_is_priced(columns) && !bills.totals(design.p).cost) {
    call.tell({Note::Level::note, Note::Topic::answer,
               fmt::format("{} has no cost or power, as {}", design.name(), bills.bill(design.p).obstacle)});
  }
  return row;
}

}  // namespace

Evaluation evaluate(const Context& context, const std::vector<Design>& designs,
                    const EvaluateOptions& options) {
  DesignReport table;
  for (const std::string& name : options.metrics) table.emphasized.push_back(&metric_named(name));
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
  const auto held = std::make_shared<Evaluated>(Evaluated{table.metrics, {}});
  for (const topofront::Design& design : chosen) {
    held->rows.push_back(call.run([&] { return evaluate_one(call, design, table.metrics, settings); }));
    call.progress("evaluating", static_cast<double>(held->rows.size()) / static_cast<double>(chosen.size()));
  }

  std::vector<Row> rows;
  std::vector<const Shape*> shapes;
  for (const topofront::Row& row : held->rows) {
    rows.emplace_back(detail::RowState{context.state(), held, held->columns, row});
    table.lines.push_back({&row, ""});
    shapes.push_back(&row.design.shape);
    table.families.push_back(row.design.shape.family);
  }
  FrontReport compared{
      .title = "Designs compared", .front = design_table(std::move(table)), .shapes = std::move(shapes)};
  return {std::move(rows), call.take_notes(),
          detail::front_forms(context.state(), std::move(compared), false, held)};
}

}  // namespace topofront::api
