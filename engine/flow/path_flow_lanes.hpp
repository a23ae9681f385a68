// The inner loops of PathFlow, over rows with one lane per source. Sums are taken in one fixed order,
// so every vector width gives the same bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/graph/graph.hpp"

namespace topofront {

inline constexpr size_t kFlowLanes = 16;
using LaneMask = std::uint16_t;

struct alignas(64) FlowRow {
  std::array<double, kFlowLanes> of;
};

/// A node, and the sources whose search reaches it at one level.
struct FlowVisit {
  Node node;
  LaneMask lanes;
};

/// What one level of either pass works on.
struct FlowLevel {
  const Graph& graph;
  std::span<const FlowVisit> visits;
  FlowRow* paths;
  FlowRow* pull;
  FlowRow* fresh;  ///< room for a row per visit
};

struct FlowWeights {
  std::span<const double> demand;  ///< of each host
  double share;                    ///< of that demand, at this level
  double factor;                   ///< from traffic to loads
  bool is_last;                    ///< the level's nodes pass nothing on
};

/// Sets the visited lanes of `paths` to their sum over the neighbours.
void gather_paths(const FlowLevel& level);

/// Sets the visited lanes of `pull`, and adds the traffic that leaves them to `loads`.
void spread_traffic(const FlowLevel& level, const FlowWeights& weights, Wide* loads);

}  // namespace topofront
