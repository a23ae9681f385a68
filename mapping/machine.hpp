// The network that ranks are placed on, and a placement.
#pragma once

#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/routing.hpp"

namespace topofront {

/// The analysis must outlive it. Endpoints are numbered node by node.
struct Machine {
  const Graph& graph;
  std::vector<Count> first_slot;     ///< of each host, and then the number of slots
  std::vector<Rational> capacities;  ///< of each link class
  Routing routing;
  Count memory;
  Ticker tick;

  /// Throws InputError if some hosts cannot reach each other.
  Machine(Analysis& analysis, Count p, Routing how);

  [[nodiscard]] Count slots(Node host) const { return first_slot[host + 1] - first_slot[host]; }
  /// Throws InputError if there are more ranks than slots.
  void require_room(Count ranks) const;
};

/// The node of each rank.
using Placement = std::vector<Node>;

/// The ranks fill the slots of `hosts` in order; those of all hosts if it is empty.
Placement fill_in_order(const Machine& machine, std::span<const Node> ranks,
                        std::span<const Node> hosts = {});
Placement natural_placement(const Machine& machine, Count ranks);

}  // namespace topofront
