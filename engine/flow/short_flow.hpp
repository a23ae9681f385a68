// What PathFlow computes, for a graph of diameter at most 3 in which every node is a host.
//
// In a dense graph nearly all nodes are two hops from a source, and PathFlow reads all their links. Here
// the first two hops are followed from the source, and the third from the few nodes that need it. The
// traffic on a third hop is never added up: it is that on the first hop of the reverse path.
// The work is bound by the caches, so nodes and counts take 16 bits, and rows are asked for early.
#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

class ShortFlow {
 public:
  static constexpr Count kBytesPerNode = 40;
  static constexpr Count kBytesPerArc = 10;

  /// Whether its counts fit, given that the diameter is at most 3.
  static bool can_take(const Graph& graph);

  explicit ShortFlow(const Graph& graph);

  /// Adds each arc's traffic, times `scale`, to `loads`. The sum is right after finish(), once all nodes
  /// have been sources or stand for their orbits. Counts cannot overflow, so it returns true.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);
  void finish(std::vector<Wide>& loads) const;

 private:
  using Small = std::uint16_t;

  /// The traffic on each shortest path from the source, as it reaches a node at distance 2.
  struct Pull {
    std::uint64_t all;
    std::uint64_t onward;  ///< the part that goes a hop further
  };

  [[nodiscard]] std::span<const Small> row(Node node) const {
    return std::span(targets_).subspan(graph_.first_arc(node), graph_.degree(node));
  }
  void count_paths(Node source);
  void find_pulls(double scale);
  void add_loads(Node source, double scale, std::vector<Wide>& loads);

  const Graph& graph_;
  std::vector<Small> targets_;
  std::vector<Small> paths_;  // to the nodes at distance 2, and 0 elsewhere
  std::vector<Small> far_;    // the nodes at distance 3
  std::vector<double> onward_;
  std::vector<Pull> pull_;
  std::vector<std::uint64_t> low_words_;  // of the loads on second hops; carries go straight to the loads
};

}  // namespace topofront
