#include "engine/graph/orbits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/disjoint_sets.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

/// The symmetries must keep the nodes from `begin` up to `end` among themselves.
std::vector<Source> orbits_among(const Graph& graph, std::span<const Symmetry> symmetries, Node begin,
                                 Node end) {
  DisjointSets<Node> orbits(end - begin);
  for (const Symmetry& symmetry : symmetries) {
    const std::vector<Node> image = tabulate(graph, symmetry);
    for (Node node = begin; node < end; ++node) orbits.join(node - begin, image[node] - begin);
  }
  std::vector<Source> sources(end - begin);
  for (Node place = 0; place < sources.size(); ++place) {
    sources[place].node = begin + place;
    ++sources[orbits.find(place)].weight;
  }
  std::erase_if(sources, [](const Source& source) { return source.weight == 0; });
  return sources;
}

}  // namespace

std::vector<Node> tabulate(const Graph& graph, const Symmetry& symmetry) {
  std::vector<Node> image(graph.nodes());
  std::vector<bool> taken(graph.nodes());
  for (Node node = 0; node < graph.nodes(); ++node) {
    const Count to = symmetry(node);
    if (to < 0 || to >= graph.nodes() || taken[to] || (to < graph.hosts()) != (node < graph.hosts())) {
      throw RunError(fmt::format(
          "a symmetry of the family sends node {} to {}, so it is no permutation of the hosts and the rest",
          node, to));
    }
    taken[to] = true;
    image[node] = static_cast<Node>(to);
  }
  return image;
}

std::vector<Source> source_orbits(const Graph& graph, std::span<const Symmetry> symmetries) {
  return orbits_among(graph, symmetries, 0, graph.hosts());
}

std::vector<Source> bare_orbits(const Graph& graph, std::span<const Symmetry> symmetries) {
  return orbits_among(graph, symmetries, graph.hosts(), graph.nodes());
}

std::vector<Count> arc_orbits(const Graph& graph, std::span<const Symmetry> symmetries) {
  DisjointSets<Count> orbits(graph.arcs());
  std::vector<Count> arc_to(graph.nodes(), -1);  // the first from the node's image; others are left over
  for (const Symmetry& symmetry : symmetries) {
    const std::vector<Node> image = tabulate(graph, symmetry);
    for (Node node = 0; node < graph.nodes(); ++node) {
      const Count begin = graph.first_arc(image[node]);
      const Count end = graph.first_arc(image[node] + 1);
      for (Count arc = end - 1; arc >= begin; --arc) arc_to[graph.target(arc)] = arc;
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        const Count moved = arc_to[image[graph.target(arc)]];
        if (moved < begin || moved >= end)
          throw RunError("a symmetry of the family does not keep its links; run families --check on it");
        orbits.join(arc, moved);
      }
    }
  }
  std::vector<Count> lowest(graph.arcs());
  for (Count arc = 0; arc < graph.arcs(); ++arc) lowest[arc] = orbits.find(arc);
  return lowest;
}

bool keeps_links(const Graph& graph, const Symmetry& symmetry) {
  const std::vector<Node> image = tabulate(graph, symmetry);
  std::vector<std::pair<Node, int>> moved;
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (graph.degree(node) != graph.degree(image[node])) return false;
    moved.clear();
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
      moved.emplace_back(image[graph.target(arc)], graph.link_class(arc));
    std::sort(moved.begin(), moved.end());
    Count arc = graph.first_arc(image[node]);
    for (const auto& [target, link_class] : moved) {
      if (graph.target(arc) != target || graph.link_class(arc++) != link_class) return false;
    }
  }
  return true;
}

}  // namespace topofront
