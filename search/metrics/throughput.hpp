// The throughputs that other metrics are made from.
#pragma once

#include "search/metrics/metric.hpp"

namespace topofront {

/// throughput_optimal and throughput_worst_lower.
const Metric& optimal_throughput();
const Metric& guaranteed_throughput();

}  // namespace topofront
