// Plain breadth-first search: one source at a time, with a queue. It is the checker for every
// formula and kernel, so it stays simple.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {

inline constexpr Node kUnreached = ~Node{0};

/// Holds the buffers, so that one object serves many sources. O(links) per source.
class Bfs {
 public:
  explicit Bfs(const Graph& graph)
      : graph_(graph), distance_(graph.nodes(), kUnreached), queue_(graph.nodes()) {}

  /// The nodes that the source reaches, nearest first. Valid until the next call.
  std::span<const Node> run(Node source);
  /// From the last source; kUnreached if there is no path.
  [[nodiscard]] Node distance(Node node) const { return distance_[node]; }

 private:
  const Graph& graph_;
  std::vector<Node> distance_;
  std::vector<Node> queue_;
  size_t reached_ = 0;
};

/// Pairs from the sources to all hosts, by distance. Pairs with no path are left out.
Histogram bfs_histogram(const Graph& graph, std::span<const Source> sources);
/// The same from every host.
Histogram bfs_histogram(const Graph& graph);

/// Nothing if some of the `hosts` cannot reach each other, or there is only one.
std::optional<Paths> summarize_paths(const Histogram& histogram, Count hosts);

/// For each node, the one that stands for its component.
std::vector<Node> components_of(const Graph& graph);
Count count_components(const Graph& graph);
bool joins_hosts(const Graph& graph);

}  // namespace topofront
