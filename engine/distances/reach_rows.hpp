// The inner loops of the distance kernel, compiled once per vector width and chosen at run time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

inline constexpr size_t kRowWords = 8;
inline constexpr Count kBatchWidth = 64 * kRowWords;

/// One bit per source of a batch: whether it has reached a node. One cache line.
struct alignas(64) Reach {
  std::array<std::uint64_t, kRowWords> words;
};

/// A set of nodes, one bit each.
using NodeSet = std::vector<std::uint64_t>;

/// What update_rows() does with each node.
enum class RowUpdate {
  count,       ///< counts the bits of its row in `next`
  pull_count,  ///< first makes that row the union of its own and its neighbours' rows in `now`
  pull,        ///< makes the union, and counts nothing
};

struct Updated {
  Count nodes = 0;
  Count filled = 0;      ///< of those, the ones whose rows are now full
  Count bits = 0;        ///< in their rows; 0 for RowUpdate::pull
  bool changed = false;  ///< only for RowUpdate::pull
};

/// Updates the rows of the active nodes from `begin` up to `end`, in order. Those whose rows fill leave the
/// set.
Updated update_rows(RowUpdate kind, const Graph& graph, const Reach* now, Reach* next, NodeSet& active,
                    Node begin, Node end);

/// Adds the row in `now` of each active node to the rows in `next` of itself and its neighbours.
void push_rows(const Graph& graph, const Reach* now, Reach* next, const NodeSet& active);

/// For the nodes from `begin` up to `end` of a regular graph, the bits in the union of each one's row and its
/// neighbours' rows. The neighbours of node u lie from u * degree on.
Count count_reached(const Reach* now, std::span<const Node> neighbours, Count degree, Node begin, Node end);

}  // namespace topofront
