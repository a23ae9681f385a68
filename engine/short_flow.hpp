// What PathFlow computes, for a graph of diameter at most 3 in which every node is a host.
//
// In a dense graph nearly all nodes are two hops from a source, and PathFlow reads all their links. Here
// the first two hops are followed from the source, and the third from the few nodes that need it. The
// traffic on a third hop is never added up: it is that on the first hop of the reverse path.
#pragma once

#include <span>
#include <vector>

#include "engine/graph.hpp"

namespace topofront {

class ShortFlow {
 public:
  static constexpr Count kBytesPerNode = 40;

  explicit ShortFlow(const Graph& graph);

  /// Adds each arc's traffic, times `scale`, to `loads`. The sum is right once all nodes have been
  /// sources, or stand for their orbits. Counts cannot overflow, so it returns true.
  bool run(std::span<const Node> sources, double scale, std::vector<Wide>& loads);

 private:
  /// The traffic on each shortest path from the source, as it reaches a node at distance 2.
  struct Pull {
    std::uint64_t all;
    std::uint64_t onward;  ///< the part that goes a hop further
  };

  void count_paths(Node source);
  void find_pulls(double scale);
  void add_loads(Node source, double scale, std::vector<Wide>& loads) const;

  const Graph& graph_;
  std::vector<std::uint32_t> paths_;  // to the nodes at distance 2, and 0 elsewhere
  std::vector<Node> far_;             // the nodes at distance 3
  std::vector<double> onward_;
  std::vector<Pull> pull_;
};

/// Past this degree, its counts of paths could overflow.
inline constexpr Count kMaxShortFlowDegree = 65'535;

}  // namespace topofront
