// Cuts that halve the hosting nodes, to within one. Other nodes may lie on either side.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/graph.hpp"

namespace topofront {

struct Partition {
  std::vector<std::uint8_t> side;  ///< 0 or 1 for each node
  Count cut = kUnbounded;          ///< the weight of the links between the sides
};

/// `weights` has one entry per link class.
Count cut_weight(const Graph& graph, std::span<const Count> weights, const std::vector<std::uint8_t>& side);

/// Balances any assignment exactly, then improves it by Fiduccia and Mattheyses's passes until one
/// gains nothing. A balanced assignment never gets worse.
Partition refine_partition(const Graph& graph, std::span<const Count> weights,
                           std::vector<std::uint8_t> side);

/// The best of `known`, of several runs of METIS, and of shaking the best so far, each refined. It stops
/// at a cut of `floor`. The same seed gives the same cut.
Partition search_partition(const Graph& graph, std::span<const Count> weights, Partition known, Count floor,
                           Count seed);

}  // namespace topofront
