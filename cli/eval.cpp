// topofront eval: the metrics of named designs.
#include <algorithm>

#include "cli/session.hpp"
#include "engine/text.hpp"
#include "reports/design_table.hpp"

namespace topofront {
namespace {

ExitCode run_eval(const Given& given, Session& session) {
  DesignReport report;
  for (const std::string& list : given.all("--metrics")) {
    for (const std::string_view name : split(list, ", ")) report.emphasized.push_back(&metric_named(name));
  }
  report.metrics = metric_columns(report.emphasized);
  const std::vector<Design> designs = session.designs();
  session.check_table_outputs(given.all("--output"));

  const Progress progress = session.progress();
  const Settings settings = session.settings_with_progress();
  std::vector<Row> rows;
  for (const Design& design : designs) {
    rows.push_back(evaluate(design, report.metrics, settings));
    if (progress) progress("evaluating", std::ssize(rows), std::ssize(designs));
  }
  for (const Row& row : rows) {
    report.lines.push_back({&row, ""});
    report.families.push_back(row.design.shape.family);
  }
  session.write(design_table(std::move(report)));
  return kDone;
}

}  // namespace

Command eval_command() {
  return {"eval",
          "Print the metrics of designs",
          "slimfly:q=13 dragonfly:a=8,h=4,arrangement=relative",
          {designs_option(),
           {"--metrics", "a,b", "More columns; `topofront metrics` lists them", Option::Takes::many},
           method_option(),
           p_option(),
           output_option()},
          run_eval};
}

}  // namespace topofront
