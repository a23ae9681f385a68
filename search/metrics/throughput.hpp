// The throughputs that other metrics are made from.
#pragma once

#include "search/metrics/metric.hpp"

namespace topofront {

/// throughput_optimal and throughput_worst_lower.
const Metric& optimal_throughput();
const Metric& guaranteed_throughput();

/// What a tree's formula proves for any traffic once it is full; 0 for other networks. Its routes stay within
/// what stands, so each host may send as much at every size.
Rational rate_of_whole_tree(const Cluster& cluster);

}  // namespace topofront
