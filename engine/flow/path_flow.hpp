// Spreads the traffic of a batch of sources evenly over all shortest paths, by Brandes's method
// ("A faster algorithm for betweenness centrality", 2001), with one vector lane per source.
//
// Forwards, paths[v] counts the shortest paths to v. Backwards, pull[v] is the traffic on each of
// them at v: v's own share, plus the pull of each neighbour one level further. Arc (u, v) then carries
// paths[u] * pull[v]. Lanes are written only when their level is done, and are zero until then, so
// a sum over all neighbours needs no test of their levels.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/path_flow_lanes.hpp"

namespace topofront {

class PathFlow {
 public:
  static constexpr Count kBytesPerNode = 3 * kFlowLanes * sizeof(double) + kFlowLanes * 8 + 8;
  static constexpr Count kBytesPerArc = 0;

  /// Each source sends `demand[t]` to host t. With `far_end`, only half of each path's traffic is
  /// counted, shared among its arcs in proportion to their distance from the source.
  PathFlow(const Graph& graph, std::span<const double> demand, bool far_end);

  /// Adds each arc's traffic, times `scale` and cut to a whole number, to `loads`. Returns false if the
  /// counts pass 10^290.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);

 private:
  void find_next_level();
  void count_paths(size_t level);
  [[nodiscard]] std::span<const FlowVisit> visits_at(size_t level) const {
    return std::span(visits_).subspan(level_starts_[level], level_starts_[level + 1] - level_starts_[level]);
  }
  FlowLevel at(size_t level) {
    return {graph_, visits_at(level), paths_.data(), pull_.data(), fresh_.data()};
  }

  const Graph& graph_;
  std::span<const double> demand_;
  bool far_end_;
  std::vector<FlowRow> paths_;
  std::vector<FlowRow> pull_;
  std::vector<FlowRow> fresh_;  // the current level's results, in the order of its visits
  std::vector<LaneMask> seen_;
  std::vector<LaneMask> arriving_;
  std::vector<Node> touched_;
  std::vector<FlowVisit> visits_;
  std::vector<size_t> level_starts_;
};

}  // namespace topofront
