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

/// The same for the nodes that are no hosts.
std::vector<Source> bare_orbits(const Graph& graph, std::span<const Symmetry> symmetries);

/// The lowest arc of each arc's orbit. Given any symmetry, parallel arcs share one.
std::vector<Count> arc_orbits(const Graph& graph, std::span<const Symmetry> symmetries);

/// Replaces each arc's load by the mean over its orbit. If each source stood for its own orbit, that is the
/// true load.
template <typename Load>
void average_over_orbits(std::span<const Count> orbits, std::vector<Load>& loads) {
  std::vector<Count> sizes(orbits.size());
  for (Count arc = 0; arc < std::ssize(orbits); ++arc) {
    ++sizes[orbits[arc]];
    if (orbits[arc] != arc) loads[orbits[arc]] += loads[arc];
  }
  for (Count arc = 0; arc < std::ssize(orbits); ++arc)
    loads[arc] = sizes[arc] > 0 ? loads[arc] / static_cast<Load>(sizes[arc]) : loads[orbits[arc]];
}

/// Where a symmetry sends each node. Throws RunError unless that is a permutation that keeps hosts.
std::vector<Node> tabulate(const Graph& graph, const Symmetry& symmetry);

/// Whether the symmetry keeps every link and its class.
bool keeps_links(const Graph& graph, const Symmetry& symmetry);

}  // namespace topofront
