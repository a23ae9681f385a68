// topofront metrics: what can be constrained, optimized and reported.
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_metrics(const Given& /*given*/, Session& session) {
  std::vector<std::vector<Cell>> rows;
  for (const Metric& metric : all_metrics()) {
    rows.push_back({{std::string(metric.name)},
                    {std::string(metric.unit)},
                    {metric.always_reported ? "always" : "when named"},
                    {std::string(stage_name(metric.stage))},
                    {std::string(metric.help)}});
  }
  session.write(Table::of(
      {{"metric"}, {"unit"}, {"reported", Column::Need::useful}, {"stage", Column::Need::minor}, {"meaning"}},
      std::move(rows)));
  return kDone;
}

}  // namespace

Command metrics_command() {
  return {"metrics", "List the metrics, with units", "--format csv", {}, run_metrics};
}

}  // namespace topofront
