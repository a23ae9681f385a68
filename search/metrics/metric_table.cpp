// A new metric is a file in this folder that defines its function, and one line in this list.
#include "search/metrics/metric_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"

#define TOPOFRONT_METRICS(X) \
  X(size_metrics)            \
  X(path_metrics)            \
  X(density_metrics)         \
  X(component_metrics)       \
  X(bisection_metrics)       \
  X(throughput_metrics)      \
  X(cost_metrics)            \
  X(resilience_metrics)      \
  X(workload_metrics)        \
  X(collective_metrics)      \
  X(cabling_metrics)         \
  X(diversity_metrics)       \
  /* new lines go above this one */

namespace topofront {

#define TOPOFRONT_DECLARE_METRICS(list) std::vector<Metric> list();
TOPOFRONT_METRICS(TOPOFRONT_DECLARE_METRICS)

std::span<const Metric> all_metrics() {
  static const std::vector<Metric> table = [] {
    std::vector<Metric> metrics;
#define TOPOFRONT_ADD_METRICS(list) std::ranges::move(list(), std::back_inserter(metrics));
    TOPOFRONT_METRICS(TOPOFRONT_ADD_METRICS)
    return metrics;
  }();
  return table;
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
  return std::any_of(metrics.begin(), metrics.end(), [](const Metric* metric) { return metric->is_priced; });
}

void require_workload(const std::vector<const Metric*>& metrics, const Model& model) {
  for (const Metric* metric : metrics) {
    if (!metric->needs_workload || model.workload.loaded) continue;
    throw InputError(
        fmt::format("{} needs a workload; give [workload] traffic = \"app.mtx\" in a constraint file, or "
                    "--traffic to eval",
                    metric->name));
  }
}

}  // namespace topofront
