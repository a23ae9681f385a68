// Turns a family's symmetries into the sources that a search needs.
#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

/// A hosting node that stands for `weight` of them, itself included.
struct Source {
  Node node;
  Count weight;
};

/// The lowest host of each orbit, rising. With no symmetries, every host with weight 1.
std::vector<Source> source_orbits(const Graph& graph, std::span<const Symmetry> symmetries);

/// Where a symmetry sends each node. Throws RunError unless that is a permutation that keeps hosts.
std::vector<Node> tabulate(const Graph& graph, const Symmetry& symmetry);

/// Whether the symmetry keeps every link and its class.
bool keeps_links(const Graph& graph, const Symmetry& symmetry);

}  // namespace topofront
