// Valiant's routing through the top of a tree, for any network with switches that host nothing.
//
// The hubs are the most central of them. All traffic is shared among the hubs, and goes on from there, each
// leg evenly over shortest paths. The loads then depend only on how much each host sends and receives, so one
// calculation covers all traffic. A hub that is behind slow or few links gets a smaller share.
#pragma once

#include <optional>

#include "engine/flow/solver/flow_problem.hpp"

namespace topofront {

/// In the solver's unit.
Rational least_hub_work(Count bare_switches, Wide arcs);

struct HubRouting {
  /// The most, while no host sends or receives more than its weight in the demand. Nothing if there is no
  /// hub, or no routing within the limit on work.
  std::optional<double> congestion;
  bool is_cut_short = false;  ///< more work might lower it
};

HubRouting route_through_hubs(const FlowProblem& problem, const FlowLimits& limits);

}  // namespace topofront
