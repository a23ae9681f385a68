// Deals a search's sources into batches. In a graph of large diameter a batch is a ball of nearby
// sources: their waves then pass each node close together, and the node is swept only meanwhile.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/graph/orbits.hpp"

namespace topofront {

struct Batch {
  std::vector<Node> sources;
  Count weight = 1;  ///< the same for all of them
  Count radius = 0;  ///< roughly, the hops that they are spread over
};

struct Batches {
  /// The graph with each ball's nodes numbered in a row, so that their rows of bits lie together.
  /// If there is one, the batches use its numbers.
  std::optional<Graph> renumbered;
  std::vector<Batch> batches;
};

enum class Dealing { in_order, balls, renumbered_balls };

/// Each source is in one batch, of at most `width`. Sources must rise. A graph of small diameter is
/// always dealt in order. Except as plain balls, all hosts with one weight make runs of node numbers.
Batches make_batches(const Graph& graph, std::span<const Source> sources, Count width, Dealing dealing);

}  // namespace topofront
