// Spreads the traffic of a batch of sources evenly over all shortest paths, by Brandes's method
// ("A faster algorithm for betweenness centrality", 2001), with one vector lane per source.
//
// Forwards, paths[v] counts the shortest paths to v. Backwards, pull[v] is the traffic on each of
// them at v: v's own share, plus the pull of each neighbour one level further. Arc (u, v) then carries
// paths[u] * pull[v]. Lanes are written only when their level is done, and are zero until then, so
// a sum over all neighbours needs no test of their levels.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/graph.hpp"

namespace topofront {

inline constexpr size_t kFlowLanes = 16;

/// `Real` is double, or long double where path counts pass 10^290.
template <typename Real>
class PathFlow {
 public:
  static constexpr Count kBytesPerNode = 3 * kFlowLanes * sizeof(Real) + kFlowLanes * 8 + 8;

  /// Each source sends `demand[t]` to host t. With `far_end`, only half of each path's traffic is
  /// counted, shared among its arcs in proportion to their distance from the source.
  PathFlow(const Graph& graph, std::span<const double> demand, bool far_end);

  /// Adds each arc's traffic, times `scale` and cut to a whole number, to `loads`. Returns false if the
  /// counts overflow.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);

 private:
  using Mask = std::uint16_t;
  struct alignas(64) Lanes {
    std::array<Real, kFlowLanes> of;
  };
  struct Visit {
    Node node;
    Mask lanes;
  };

  void find_next_level();
  bool count_paths();
  void spread(size_t level, double scale, std::vector<Wide>& loads);

  const Graph& graph_;
  std::span<const double> demand_;
  bool far_end_;
  std::vector<Lanes> paths_;
  std::vector<Lanes> pull_;
  std::vector<Lanes> fresh_;  // the current level's results, in the order of its visits
  std::vector<Mask> seen_;
  std::vector<Mask> arriving_;
  std::vector<Node> touched_;
  std::vector<Visit> visits_;
  std::vector<size_t> level_starts_;
};

extern template class PathFlow<double>;
extern template class PathFlow<long double>;

}  // namespace topofront
