#include "search/metrics/metric.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

std::string_view stage_name(Stage stage) {
  constexpr std::array<std::string_view, kStages> kNames = {"counts", "layout", "distances", "cuts",
                                                            "trials", "loads",  "proofs",    "mapping"};
  return kNames[static_cast<size_t>(stage)];
}

const Metric* find_metric(std::string_view name) {
  const std::string plain = identifier(name);
  for (const Metric& metric : all_metrics()) {
    if (metric.name == plain) return &metric;
  }
  return nullptr;
}

const Metric& metric_named(std::string_view name) {
  if (const Metric* metric = find_metric(name)) return *metric;
  std::vector<std::string> names;
  for (const Metric& metric : all_metrics()) names.emplace_back(metric.name);
  throw InputError(unknown_name("metric", name, names));
}

std::vector<const Metric*> metric_columns(const std::vector<const Metric*>& named) {
  std::vector<const Metric*> columns;
  for (const Metric& metric : all_metrics()) {
    if (metric.always_reported || std::find(named.begin(), named.end(), &metric) != named.end())
      columns.push_back(&metric);
  }
  return columns;
}

bool any_is_priced(const std::vector<const Metric*>& metrics) {
  return std::any_of(metrics.begin(), metrics.end(), [](const Metric* metric) { return is_priced(*metric); });
}

void require_workload(const std::vector<const Metric*>& metrics, const Model& model) {
  for (const Metric* metric : metrics) {
    if (metric->stage != Stage::mapping || model.workload) continue;
    throw InputError(
        fmt::format("{} needs a workload; give [workload] traffic = \"app.mtx\" in a constraint file, or "
                    "--traffic to eval",
                    metric->name));
  }
}

bool is_immediate(Stage stage, Analysis& analysis) {
  return stage == Stage::counts || (stage == Stage::distances && analysis.knows_paths());
}

}  // namespace topofront
