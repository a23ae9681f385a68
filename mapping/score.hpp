// The quality of a placement, after Hoefler and Snir, "Generic topology mapping strategies for
// large-scale parallel architectures" (ICS 2011). Memory is linear in the links and the traffic.
#pragma once

#include <optional>
#include <vector>

#include "engine/flow/traffic.hpp"
#include "mapping/machine.hpp"

namespace topofront {

struct PlacementScore {
  Rational dilation;  ///< weight times expected path length, summed over ordered pairs; exact
  Rational mean_dilation;
  Rational max_dilation;
  Rational congestion;        ///< the most expected traffic on an arc, over its capacity; to about 13 digits
  std::vector<double> loads;  ///< the expected traffic on each arc
  /// Under the optimal routing, what no other can beat; `congestion` is then that of the best one found.
  std::optional<Rational> congestion_lower = {};
  bool is_cut_short = false;  ///< the limit on work left those two more than 1% apart
};

/// By the objective, and then by the other of the two.
bool is_better(const PlacementScore& score, const PlacementScore& other, MapObjective objective);

/// The memory that is set aside for finding the best routing of so many flows; 0 for the other routings. Only
/// a solve that needs long walks takes more, and it then runs on one thread.
Count routing_bytes(const Machine& machine, Count flows);

/// The same on any number of threads.
PlacementScore score_placement(const Traffic& traffic, const Machine& machine, const Placement& placement);

}  // namespace topofront
