// Paths between two hosts that share no link, and are at most one hop longer than the shortest. With a limit
// on length, finding the most is NP-hard in general (Itai, Perl and Shiloach, 1982). So they are taken
// greedily: first as many shortest paths as there can be, which is a flow, and then longer ones while any is
// left.
#pragma once

#include <span>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/flow/path_spread.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {

class DisjointPaths {
 public:
  static constexpr Count kBytesPerNode = 64;
  static constexpr Count kBytesPerArc = 1;

  explicit DisjointPaths(const Graph& graph);

  void aim_at(Node target);
  /// From another node to the target.
  Count count_from(Node source);
  /// Whether one of those paths uses the link.
  [[nodiscard]] bool is_taken(Count arc) const { return is_taken_[arc]; }
  /// The other hosts, nearest to the target first.
  [[nodiscard]] std::vector<Node> other_hosts() const;

 private:
  /// A node, and whether the path may still take a hop that brings it no nearer.
  struct Step {
    Node node;
    bool has_slack;

    [[nodiscard]] size_t index() const { return size_t{2} * node + (has_slack ? 1 : 0); }
  };

  bool take_path(const Step& start);
  bool reroute(Node source);
  /// Takes or frees both arcs of a link.
  void flip(Count arc, Node from);
  void forget_tries();

  const Graph& graph_;
  Bfs bfs_;
  std::span<const Node> nearest_first_;
  std::vector<Node> tried_;  // of each step, the links that are taken or lead nowhere
  std::vector<size_t> touched_;
  std::vector<bool> is_taken_;
  std::vector<Count> taken_;
  std::vector<Step> trail_;
};

inline constexpr Count kDisjointSample = 4096;

/// Over about kDisjointSample seeded pairs of the two or more hosts, or all if there are no more. It is
/// always an estimate.
PathSpread disjoint_paths(const Graph& graph, Count seed, Count memory, const Ticker& tick = {});

}  // namespace topofront
