// Cuts that halve the hosting nodes, or their endpoints. Other nodes may lie on either side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/graph/graph.hpp"

namespace topofront {

/// 0 or 1 for each node.
using Sides = std::vector<std::uint8_t>;

struct CutProblem {
  const Graph& graph;
  std::span<const Count> weights;         ///< of each link class
  std::span<const Count> endpoints = {};  ///< at each host; empty to count each host as one
  Count slack = 1;                        ///< by how much the sides may differ: least_imbalance(), or more
  Ticker tick = {};
};

struct Partition {
  Sides side;
  Count cut = kUnbounded;  ///< the weight of the links between the sides
  bool is_refined = false;
};

Count cut_weight(const Graph& graph, std::span<const Count> weights, const Sides& side);

/// Moves few hosts, early ones in `order` by preference, so that the sides' endpoints differ as little
/// as they can. Returns that difference.
Count even_out(std::span<const Count> endpoints, std::span<const Node> order, Sides& side);
Count least_imbalance(std::span<const Count> endpoints);

/// Balances any assignment, then improves it by Fiduccia and Mattheyses's passes until one gains nothing.
/// A balanced assignment never gets worse. Stopping after some passes and going on gives the same cut.
Partition refine_partition(const CutProblem& problem, Sides side, Count most_passes = kUnbounded);

/// The best of `known`, of several runs of METIS, and of shaking the best so far, each refined. It stops
/// at a cut of `least`. The same seed gives the same cut.
Partition search_partition(const CutProblem& problem, Partition known, Count least, Count seed);

}  // namespace topofront
