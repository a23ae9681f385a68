// The loads and path lengths of any traffic between hosts, under any routing.
#pragma once

#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/flow/routing.hpp"
#include "engine/flow/traffic.hpp"

namespace topofront {

struct RoutedTraffic {
  std::vector<double> loads;  ///< the expected traffic on each arc
  /// The expected hops of each flow, times `ways`, which keeps them whole.
  std::vector<Count> hops;
  Count ways = 1;
};

/// The flows join hosts that can reach each other, and are sorted by destination. `total` is at least the sum
/// of their weights, and sets the precision of the loads. The result is the same on any number of threads.
RoutedTraffic route_traffic(const Graph& graph, const std::vector<Flow>& flows, Wide total, Routing routing,
                            const Ticker& tick = {});

}  // namespace topofront
