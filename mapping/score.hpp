// The quality of a placement, after Hoefler and Snir, "Generic topology mapping strategies for
// large-scale parallel architectures" (ICS 2011). Memory is linear in the links and the traffic.
#pragma once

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
};

/// The same on any number of threads.
PlacementScore score_placement(const Traffic& traffic, const Machine& machine, const Placement& placement);

}  // namespace topofront
