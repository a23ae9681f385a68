// Counts the shortest paths from a batch of sources, with one vector lane per source. A lane is written only
// when its level is done, and is zero until then, so a sum over all neighbours needs no test of their levels.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/path_flow_lanes.hpp"

namespace topofront {

class PathLanes {
 public:
  static constexpr Count kBytesPerNode = 2 * kFlowLanes * sizeof(double) + kFlowLanes * 8 + 8;

  explicit PathLanes(const Graph& graph);

  /// Takes up to kFlowLanes sources. Returns false, and stops early, if a count reaches `limit`, which must
  /// be at least 2^53.
  bool count(std::span<const Node> sources, double limit);

  /// Of each node; 0 where a source does not reach it.
  [[nodiscard]] std::span<const FlowRow> paths() const { return paths_; }
  /// From level 0, which is the sources.
  [[nodiscard]] size_t levels() const { return level_starts_.size() - 1; }
  /// For a pass back over the levels, which has its own rows in `pull`.
  FlowLevel at(size_t level, FlowRow* pull) {
    return {graph_, visits_at(level), paths_.data(), pull, fresh_.data()};
  }

 private:
  void find_next_level();
  void count_paths(size_t level);
  [[nodiscard]] double most_paths(size_t level) const;
  [[nodiscard]] std::span<const FlowVisit> visits_at(size_t level) const {
    return std::span(visits_).subspan(level_starts_[level], level_starts_[level + 1] - level_starts_[level]);
  }

  const Graph& graph_;
  double degree_;
  std::vector<FlowRow> paths_;
  std::vector<FlowRow> fresh_;  // the current level's results, in the order of its visits
  std::vector<LaneMask> seen_;
  std::vector<LaneMask> arriving_;
  std::vector<Node> touched_;
  std::vector<FlowVisit> visits_;
  std::vector<size_t> level_starts_;
};

}  // namespace topofront
