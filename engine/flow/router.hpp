// Splits traffic over shortest paths, one destination at a time. It searches outwards only until it has met
// every sender, and then works only on the nodes that lie on their paths.
//
// All traffic can be routed this way. PathFlow and ShortFlow are quicker special cases of it, for all-to-all
// traffic whose path counts fit a double.
#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

/// Holds the buffers, so that one object serves many destinations. The senders must be connected to them.
/// `Real` holds the amounts.
template <typename Real>
class BasicRouter {
 public:
  struct Sender {
    Node node;
    Real amount;
  };
  struct Share {
    Count arc;
    Real amount;
  };

  /// `by_hop` splits evenly at each hop, rather than evenly over whole paths.
  BasicRouter(const Graph& graph, bool by_hop);

  /// What each arc in use carries. Valid until the next call.
  std::span<const Share> route(Node destination, std::span<const Sender> senders);
  /// From a sender of the last call.
  [[nodiscard]] Node hops(Node sender) const { return distance_[sender]; }
  /// The arcs looked at so far.
  [[nodiscard]] Count steps() const { return steps_; }
  /// Whether a count of paths has passed 10^4900, after which the amounts mean nothing.
  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

 private:
  void search(Node destination, std::span<const Sender> senders);
  bool all_border_on(Node level);
  void collect_paths(std::span<const Sender> senders);

  const Graph& graph_;
  bool by_hop_;
  std::vector<Node> distance_;
  std::vector<Node> queue_;
  size_t reached_ = 0;
  std::vector<Node> waiting_;
  std::vector<Node> on_paths_;  // farthest first
  std::vector<char> is_on_paths_;
  std::vector<long double> paths_;  // to the destination; a double would overflow on large meshes
  std::vector<Real> flow_;
  std::vector<Share> shares_;
  std::vector<size_t> first_share_;  // of each node of on_paths_
  Count steps_ = 0;
  bool has_overflowed_ = false;
};

extern template class BasicRouter<double>;
extern template class BasicRouter<long double>;
using Router = BasicRouter<double>;

}  // namespace topofront
