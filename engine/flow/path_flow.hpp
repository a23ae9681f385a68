// Spreads the traffic of a batch of sources evenly over all shortest paths, by Brandes's method
// ("A faster algorithm for betweenness centrality", 2001), with one vector lane per source.
//
// Forwards, paths[v] counts the shortest paths to v. Backwards, pull[v] is the traffic on each of
// them at v: v's own share, plus the pull of each neighbour one level further. Arc (u, v) then carries
// paths[u] * pull[v]. As in PathLanes, a lane is zero until its level is done.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/path_lanes.hpp"

namespace topofront {

class PathFlow {
 public:
  static constexpr Count kBytesPerNode = PathLanes::kBytesPerNode + sizeof(FlowRow);
  static constexpr Count kBytesPerArc = 0;

  /// Each source sends `demand[t]` to host t. With `far_end`, only half of each path's traffic is
  /// counted, shared among its arcs in proportion to their distance from the source.
  PathFlow(const Graph& graph, std::span<const double> demand, bool far_end);

  /// Adds each arc's traffic, times `scale` and cut to a whole number, to `loads`. Returns false if the
  /// counts pass 10^290.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);

 private:
  PathLanes lanes_;
  std::span<const double> demand_;
  bool far_end_;
  std::vector<FlowRow> pull_;
};

}  // namespace topofront
