// What PathFlow computes, for a graph that ShortCounts can take.
//
// In a dense graph nearly all nodes are two hops from a source, and PathFlow reads all their links. Here
// the first two hops are followed from the source, and the third from the few nodes that need it. The
// traffic on a third hop is never added up: it is that on the first hop of the reverse path.
#pragma once

#include <span>
#include <vector>

#include "engine/flow/short_counts.hpp"

namespace topofront {

class ShortFlow {
 public:
  static constexpr Count kBytesPerNode = 40;
  static constexpr Count kBytesPerArc = 10;

  explicit ShortFlow(const Graph& graph);

  /// Adds each arc's traffic, times `scale`, to `loads`. The sum is right after finish(), once all nodes
  /// have been sources or stand for their orbits. Counts cannot overflow, so it returns true.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);
  void finish(std::vector<Wide>& loads) const;

 private:
  /// The traffic on each shortest path from the source, as it reaches a node at distance 2.
  struct Pull {
    std::uint64_t all;
    std::uint64_t onward;  ///< the part that goes a hop further
  };

  void find_pulls(double scale);
  void add_loads(Node source, double scale, std::vector<Wide>& loads);

  const Graph& graph_;
  ShortCounts counts_;
  std::vector<double> onward_;
  std::vector<Pull> pull_;
  std::vector<std::uint64_t> low_words_;  // of the loads on second hops; carries go straight to the loads
};

}  // namespace topofront
