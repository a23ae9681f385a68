// Places ranks on endpoints that lie in scale-up domains. Two ranks of one domain talk for free. Traffic for
// another rail crosses the sender's domain first, which is free too, and then runs in the receiver's rail.
#pragma once

#include "engine/analysis/cluster.hpp"
#include "mapping/mapper.hpp"

namespace topofront {

/// The endpoint of each rank.
using Berths = std::vector<Count>;

struct DomainMachine {
  Machine rail;  ///< one copy of the network
  Count domain;
  Count rails;
  std::vector<Node> hosts;  ///< of each endpoint that may take a rank, in its rail

  /// Only the first `most_slots` endpoints take ranks.
  DomainMachine(const Cluster& cluster, Routing how, Count most_slots = kUnbounded);

  [[nodiscard]] Count slots() const { return std::ssize(hosts); }
};

/// Its loads are those of each rail in turn.
PlacementScore score_berths(const Traffic& traffic, const DomainMachine& machine, const Berths& berths);

/// Rank i at endpoint i.
Berths natural_berths(Count ranks);

struct DomainMapping {
  Berths berths;
  PlacementScore score;
  PlacementScore natural;
};

/// The memory that map_on_domains() takes beside the graph.
Count mapping_bytes(const Traffic& traffic, const DomainMachine& machine, const MapOptions& options);

/// It refines for dilation, and the objective picks among the results. Never worse than the natural
/// placement, and the same for a seed on any number of threads.
DomainMapping map_on_domains(const Traffic& traffic, const DomainMachine& machine, const MapOptions& options);

}  // namespace topofront
