// A maximum concurrent flow: what is asked, and the proofs of what is answered. It is posed as congestion,
// the most traffic on an arc over its capacity, of which the throughput is the inverse.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/flow/traffic.hpp"

namespace topofront {

/// Traffic between hosts. Exactly one of the two is given.
struct Demand {
  /// Of each host. Every two hosts send each other the product of theirs.
  std::vector<Count> weights = {};
  /// Sorted by sender and then receiver, with each pair once.
  std::vector<Flow> flows = {};

  /// What one host sends to another.
  [[nodiscard]] double between(Node from, Node to) const;
  [[nodiscard]] std::span<const Flow> flows_from(Node from) const;
  /// Whether it is the same in both directions.
  [[nodiscard]] bool is_mutual() const;
  /// Whether it stays the same when each host is renumbered by `image`.
  [[nodiscard]] bool is_kept_by(std::span<const Node> image) const;
};

/// All hosts can reach each other, and some traffic leaves its host.
struct FlowProblem {
  const Graph& graph;
  std::vector<double> capacities;  ///< of each link class, in each direction
  Demand demand;
  std::vector<Symmetry> symmetries = {};  ///< of the graph; those that do not keep the demand are ignored

  /// Those that keep the demand.
  [[nodiscard]] std::vector<Symmetry> kept_symmetries() const;
};

/// A routing that sends each pair's traffic over all its walks that rise and fall in node number at most
/// `sweeps` times, beginning with a rise, which may be empty. A walk's share is in proportion to its weight.
struct WalkRouting {
  /// How often each arc halves the weight. If empty, traffic is split evenly over shortest paths instead.
  std::vector<double> halvings;
  Count sweeps = 0;
  double share = 1;  ///< of all traffic
};

/// The routings are averaged over the problem's symmetries and, if its demand is mutual, over both
/// directions. Parallel links share their traffic by capacity.
struct FlowCertificate {
  std::vector<WalkRouting> routings;
  /// Of each arc. Under any routing, traffic times its distance must fit in capacities times lengths.
  std::vector<Count> lengths;
};

/// The share by which the solver's bounds may differ. What is left of 1% covers their rounding.
inline constexpr double kFlowGap = 0.0098;

/// Limits on the least congestion, to about 11 digits.
struct CongestionBounds {
  double proved = 0;  ///< no routing has less
  double found = 0;   ///< this much was reached

  [[nodiscard]] bool meet() const { return found <= proved * (1 + 1e-11); }
  [[nodiscard]] bool are_close(double gap = kFlowGap) const { return found <= proved * (1 + gap); }
  /// As fractions: the simplest that is that near if they meet, and otherwise rounded outwards at six digits.
  [[nodiscard]] Rational least() const;
  [[nodiscard]] Rational most() const;
};

/// The work of one solve. The unit is what a sweep of the distances takes for one sender and one arc.
inline constexpr Count kFlowWork = 1'000'000'000'000;

struct FlowLimits {
  Count work = kFlowWork;
  /// Sets aside so many bytes beside the graph, or throws; and more, up to `wanted`. Returns all that there
  /// are.
  std::function<Count(Count bytes, Count wanted)> lease = [](Count, Count) { return kUnbounded; };
  Ticker tick = {};
  bool keeps_routings = false;  ///< for the certificate; each takes a number for every arc
};

/// What the solver takes beside its threads' buffers.
Count shared_flow_bytes(const FlowProblem& problem);

}  // namespace topofront
