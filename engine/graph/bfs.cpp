#include "engine/graph/bfs.hpp"

#include <algorithm>

#include "engine/base/disjoint_sets.hpp"

namespace topofront {

std::span<const Node> Bfs::run(Node source) {
  for (size_t i = 0; i < reached_; ++i) distance_[queue_[i]] = kUnreached;
  size_t tail = 0;
  queue_[tail++] = source;
  distance_[source] = 0;
  for (size_t head = 0; head < tail && tail < queue_.size(); ++head) {
    const Node node = queue_[head];
    const Node further = distance_[node] + 1;
    for (const Node next : graph_.neighbours(node)) {
      if (distance_[next] != kUnreached) continue;
      distance_[next] = further;
      queue_[tail++] = next;
    }
  }
  reached_ = tail;
  return {queue_.data(), tail};
}

Histogram bfs_histogram(const Graph& graph, std::span<const Source> sources) {
  Histogram histogram;
  Bfs bfs(graph);
  for (const Source& source : sources) {
    for (const Node node : bfs.run(source.node)) {
      if (node >= graph.hosts()) continue;
      if (bfs.distance(node) >= histogram.size()) histogram.resize(bfs.distance(node) + 1);
      histogram[bfs.distance(node)] += source.weight;
    }
  }
  return histogram;
}

Histogram bfs_histogram(const Graph& graph) { return bfs_histogram(graph, source_orbits(graph, {})); }

std::optional<Paths> summarize_paths(const Histogram& histogram, Count hosts) {
  Wide pairs = 0;
  Rational hops;
  for (size_t distance = 1; distance < histogram.size(); ++distance) {
    pairs += histogram[distance];
    hops = hops + Rational(histogram[distance]) * Rational(distance);
  }
  if (pairs == 0 || pairs != Wide{hosts} * (hosts - 1)) return {};
  return Paths{std::ssize(histogram) - 1, hops / pairs};
}

bool joins_hosts(const Graph& graph) {
  Bfs bfs(graph);
  const auto reached = bfs.run(0);
  return std::count_if(reached.begin(), reached.end(), [&](Node node) { return node < graph.hosts(); }) ==
         graph.hosts();
}

std::vector<Node> components_of(const Graph& graph) {
  DisjointSets<Node> sets(graph.nodes());
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Node next : graph.neighbours(node)) sets.join(node, next);
  }
  std::vector<Node> components(graph.nodes());
  for (Node node = 0; node < graph.nodes(); ++node) components[node] = sets.find(node);
  return components;
}

Count count_components(const Graph& graph) {
  const std::vector<Node> components = components_of(graph);
  Count count = 0;
  for (Node node = 0; node < graph.nodes(); ++node) count += components[node] == node ? 1 : 0;
  return count;
}

}  // namespace topofront
