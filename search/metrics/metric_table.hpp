// All the metrics, and how to find them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "search/metrics/metric.hpp"

namespace topofront {

/// In column order, the always-reported ones first.
std::span<const Metric> all_metrics();

/// Ignores case; null if there is none.
const Metric* find_metric(std::string_view name);
/// Throws InputError with the nearest name if there is none.
const Metric& metric_named(std::string_view name);

/// The always-reported metrics and those of `named`, each once, in table order.
std::vector<const Metric*> metric_columns(const std::vector<const Metric*>& named);

bool any_is_priced(const std::vector<const Metric*>& metrics);

/// Throws InputError if one of the metrics needs a workload, and the model has none.
void require_workload(const std::vector<const Metric*>& metrics, const Model& model);

}  // namespace topofront
