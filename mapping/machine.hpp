// The network that ranks are placed on, and a placement.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/routing.hpp"
#include "engine/io/text_file.hpp"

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

/// A placement as it is stored, with each rank's slot on its node.
struct Seating {
  Placement nodes;
  std::vector<Count> slots;

  /// The ranks of a node take its slots in order.
  static Seating of(Placement placement, const Machine& machine);
};

/// The limit on a placement or a list of host names.
inline constexpr Count kMaxListBytes = Count{512} << 20;

/// Reads a table rank,node[,slot] that places every rank once, and overfills no node.
Seating parse_placement(const TextFile& file, const Machine& machine, Count ranks);

/// One name per endpoint, in their order.
std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints);

}  // namespace topofront
