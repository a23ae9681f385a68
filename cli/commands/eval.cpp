// topofront eval: the metrics of named designs.
#include <fmt/format.h>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "reports/tables/design_table.hpp"

namespace topofront {
namespace {

ExitCode run_eval(const Given& given, Session& session) {
  DesignReport report;
  for (const std::string& list : given.all("--metrics")) {
    for (const std::string_view name : split(list, ", ")) report.emphasized.push_back(&metric_named(name));
  }
  report.metrics = metric_columns(report.emphasized);
  require_workload(report.metrics, session.settings().model);
  const std::vector<Design> designs = session.designs();
  session.check_table_outputs(given.all("--output"), {"html", "svg"});

  session.open_cache();
  const Progress progress = session.progress();
  const Settings settings = session.settings_with_progress();
  session.note_prices(settings.model, report.metrics);
  std::vector<Row> rows;
  for (const Design& design : designs) {
    Analysis analysis(design.shape, settings);
    complete(rows.emplace_back(Row{.design = design}), analysis, report.metrics);
    if (any_is_priced(report.metrics) && !analysis.bill_totals(design.p).cost) {
      session.note(fmt::format("note: {} has no cost or power, as {}", design.name(),
                               analysis.bill(design.p).obstacle));
    }
    if (progress)
      progress("evaluating", "", static_cast<double>(rows.size()) / static_cast<double>(designs.size()));
  }
  for (const Row& row : rows) {
    report.lines.push_back({&row, ""});
    report.families.push_back(row.design.shape.family);
  }
  const FrontReport compared{"Designs compared", design_table(std::move(report))};
  session.write(compared.front, session.front_forms(compared));
  return kDone;
}

}  // namespace

Command eval_command() {
  std::vector<Option> options = {
      designs_option(),
      {"--metrics", "a,b", "More columns; `topofront metrics` lists them", Option::Takes::many},
      method_option(),
      cache_option(),
      capacity_option(),
      catalogue_option(),
      floor_option(),
      p_option(),
      output_option(".html, .svg"),
      {"--traffic", "FILE", "The workload, for dilation and congestion"}};
  for (const Option& option : mapping_options()) options.push_back(option);
  return {"eval", "Print the metrics of designs", "slimfly:q=13 dragonfly:a=8,h=4,arrangement=relative",
          options, run_eval};
}

}  // namespace topofront
