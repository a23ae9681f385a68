// Paths between two hosts that share no link, and are at most one hop longer than the shortest. Finding the
// most is NP-hard with a limit on length (Itai, Perl and Shiloach, 1982), so they are taken greedily:
// shortest paths while any is left, and then longer ones. Links to lower-numbered nodes are tried first.
#pragma once

#include <span>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/flow/path_spread.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {

class DisjointPaths {
 public:
  static constexpr Count kBytesPerNode = 48;
  static constexpr Count kBytesPerArc = 1;

  explicit DisjointPaths(const Graph& graph);

  void aim_at(Node target);
  /// From another node to the target, in time linear in the links that such paths could use.
  Count count_from(Node source);
  /// Those paths, one after another.
  [[nodiscard]] std::span<const Count> arcs() const { return arcs_; }

 private:
  /// A node, and whether the path may still take a hop that brings it no nearer.
  struct Step {
    Node node;
    bool has_slack;

    [[nodiscard]] size_t index() const { return size_t{2} * node + (has_slack ? 1 : 0); }
  };

  bool take_path(const Step& start);
  /// Its reverse too, if another path could use that.
  void take(Count arc, Node from);

  const Graph& graph_;
  Bfs bfs_;
  Node target_ = 0;
  std::vector<Node> tried_;  // of each step, the links that are taken or lead nowhere
  std::vector<size_t> touched_;
  std::vector<bool> is_taken_;
  std::vector<Count> taken_;
  std::vector<Step> trail_;
  std::vector<Count> arcs_;
};

inline constexpr Count kDisjointSample = 4096;

/// Over about kDisjointSample seeded pairs of the two or more hosts, or all if there are no more. It is
/// always an estimate.
PathSpread disjoint_paths(const Graph& graph, Count seed, Count memory, const Ticker& tick = {});

}  // namespace topofront
