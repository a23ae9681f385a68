// Lower bounds on the distances of a random regular graph, for a part of the work of finding them.
#pragma once

#include <span>

#include "engine/graph/graph.hpp"

namespace topofront {

/// Counts the ordered pairs that are more than two hops apart, a part at a time, without building a Graph.
/// The Moore bound hopes for too few, so a few sources are often enough to rule a dense graph out.
class TwoHopSketch {
 public:
  TwoHopSketch(Count nodes, Count degree) : nodes_(nodes), degree_(degree) {}

  /// 0 if the Moore bound knows of most such pairs already, or there are likely to be hardly any.
  [[nodiscard]] Count rounds() const;
  /// The pairs that this round finds and no other does. Each round takes about twice the work of the last.
  [[nodiscard]] Wide far_pairs(std::span<const Node> rows, Count round) const;
  /// No graph with that many such pairs has shorter paths.
  [[nodiscard]] Paths least_paths(Wide far_pairs) const;

 private:
  Count nodes_;
  Count degree_;
};

}  // namespace topofront
