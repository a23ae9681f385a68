// The network that ranks are placed on, and a placement.
#pragma once

#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/routing.hpp"

namespace topofront {

/// The analysis must outlive it. Endpoints are numbered node by node.
struct Machine {
  std::shared_ptr<const Graph> filled_part;  ///< the graph, if some of the design's hosts have no slots
  const Graph& graph;
  std::vector<Count> first_slot;     ///< of each host, and then the number of slots
  std::vector<Rational> capacities;  ///< of each link class
  Routing routing;
  Count memory;
  Ticker tick;
  Count flow_work;                   ///< the limit on finding the best routing of one placement
  std::vector<Symmetry> symmetries;  ///< of the graph, if that routing is asked for

  /// Only the first `most_slots` endpoints are slots. Throws InputError if some hosts cannot reach each
  /// other.
  Machine(Analysis& analysis, Count p, Routing how, Count most_slots = kUnbounded);

  [[nodiscard]] Count slots(Node host) const { return first_slot[host + 1] - first_slot[host]; }
};

/// The slots among so many endpoints. Throws InputError past the limit.
Count count_slots(const Rational& endpoints, Count most_slots = kUnbounded);
/// Throws InputError if there are more ranks than those.
void require_room(Count ranks, Count slots, Count hosts);

/// The node of each rank.
using Placement = std::vector<Node>;

/// The ranks fill the slots of `hosts` in order; those of all hosts if it is empty.
Placement fill_in_order(const Machine& machine, std::span<const Node> ranks,
                        std::span<const Node> hosts = {});
Placement natural_placement(const Machine& machine, Count ranks);

}  // namespace topofront
