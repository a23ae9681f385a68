// Traffic in which each endpoint sends to one other, and receives from one.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/traffic.hpp"
#include "engine/plugin/topology.hpp"

namespace topofront {

/// How many endpoints of one host send to another, as a Demand lists its flows. Those that are left over talk
/// within their host.
using Permutation = std::vector<Flow>;

/// Lines the hosts' endpoints up in a ring, in this order, and has each send to the one so many places on.
void add_rotation(std::span<const Node> hosts, std::span<const Count> endpoints, Count places,
                  std::vector<Flow>& flows);

struct NamedPermutation {
  std::string name;  ///< as in "the hardest was a shift by one group"
  Permutation flows;
};

/// Shifts by one group, half way along each coordinate, half way along all at once, and by half of the
/// endpoints.
std::vector<NamedPermutation> natural_shifts(const Topology& topology, std::span<const Count> endpoints);

/// The endpoint that each one sends to, where they are numbered host by host and `each` stand for one of
/// those that `endpoints` counts.
std::vector<Count> endpoint_targets(const Permutation& permutation, std::span<const Count> endpoints,
                                    Count each);

}  // namespace topofront
