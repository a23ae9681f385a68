// Metrics of what random failures leave of a network.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/distances/faults.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {

struct FaultCurve {
  std::string design;
  std::vector<FaultStep> steps;
  /// By step and then by metric, the values in the first connected trials.
  std::vector<std::vector<std::vector<Value>>> values = {};
};

/// Whether a damaged network has the metric, beside the distances that every trial gives.
bool follows_faults(const Metric& metric);

/// As many trials at one share as take about a quarter of a second for their link loads, and at least one.
Count affordable_throughput_trials(Analysis& intact);

/// Fills in the curve's values, from up to `most_trials` trials at each step.
void measure_under_faults(const Cluster& intact, const FaultPlan& plan,
                          std::span<const Metric* const> metrics, Count most_trials, FaultCurve& curve,
                          const Ticker& tick);

}  // namespace topofront
