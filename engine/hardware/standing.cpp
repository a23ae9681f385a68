#include "engine/hardware/standing.hpp"

#include <algorithm>
#include <numeric>

#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Of each node, in hops from the nearest host.
std::vector<Node> heights_of(const Graph& graph) {
  std::vector<Node> heights(graph.nodes(), kUnreached);
  std::vector<Node> queue(graph.hosts());
  std::iota(queue.begin(), queue.end(), 0);
  std::fill_n(heights.begin(), graph.hosts(), 0);
  for (size_t i = 0; i < queue.size() && queue.size() < heights.size(); ++i) {
    for (const Node other : graph.neighbours(queue[i])) {
      if (heights[other] != kUnreached) continue;
      heights[other] = heights[queue[i]] + 1;
      queue.push_back(other);
    }
  }
  return heights;
}

class Growth {
 public:
  explicit Growth(const Graph& graph)
      : graph_(graph),
        heights_(heights_of(graph)),
        stands_(graph.nodes()),
        has_climbed_(graph.nodes()),
        came_from_(graph.nodes(), kUnreached) {}

  void add(Node host) {
    std::vector<Node> added = {host};
    bool is_joined = host == 0;
    for (size_t i = 0; i < added.size(); ++i) {
      is_joined = is_joined || stands_[added[i]];
      for (const Node other : graph_.neighbours(added[i])) {
        is_joined = is_joined || stands_[other];
        if (heights_[other] <= heights_[added[i]] || has_climbed_[other]) continue;
        has_climbed_[other] = true;
        added.push_back(other);
      }
    }
    if (!is_joined) join(added);
    for (const Node node : added) stands_[node] = true;
  }

  /// Without the switches past the first `hosts` that link to one other at most.
  std::vector<bool> finish(Node hosts) {
    std::vector<Node> doubtful(graph_.nodes() - hosts);
    std::iota(doubtful.begin(), doubtful.end(), hosts);
    const auto stands = [&](Node node) -> bool { return stands_[node]; };
    while (!doubtful.empty()) {
      const Node node = doubtful.back();
      doubtful.pop_back();
      if (node < hosts || !stands_[node]) continue;
      const std::span<const Node> row = graph_.neighbours(node);
      const auto first = std::ranges::find_if(row, stands);
      if (first != row.end() && *first != *std::find_if(row.rbegin(), row.rend(), stands)) continue;
      stands_[node] = false;
      if (first != row.end()) doubtful.push_back(*first);
    }
    return std::move(stands_);
  }

 private:
  /// Appends a shortest path from the nodes to one that stands, if there is any.
  void join(std::vector<Node>& nodes) {
    std::vector<Node> queue = nodes;
    for (const Node node : queue) came_from_[node] = node;
    Node last = kUnreached;
    for (size_t i = 0; i < queue.size() && last == kUnreached; ++i) {
      for (const Node other : graph_.neighbours(queue[i])) {
        if (stands_[other]) last = queue[i];
        if (came_from_[other] != kUnreached) continue;
        came_from_[other] = queue[i];
        queue.push_back(other);
      }
    }
    for (; last != kUnreached && came_from_[last] != last; last = came_from_[last]) nodes.push_back(last);
    for (const Node node : queue) came_from_[node] = kUnreached;
  }

  const Graph& graph_;
  std::vector<Node> heights_;
  std::vector<bool> stands_;
  std::vector<bool> has_climbed_;
  std::vector<Node> came_from_;
};

}  // namespace

std::vector<bool> standing_nodes(const Graph& graph, Count hosts, const Ticker& tick) {
  if (hosts == graph.hosts()) return std::vector<bool>(graph.nodes(), true);
  Growth growth(graph);
  for (Node host = 0; host < hosts; ++host) {
    if (host % 1024 == 1023) pulse(tick);
    growth.add(host);
  }
  return growth.finish(static_cast<Node>(hosts));
}

}  // namespace topofront
