// When nothing is feasible: what each bound alone would have to give up.
#pragma once

#include <vector>

#include "search/search.hpp"

namespace topofront {

struct NearestMiss {
  Constraint relaxed;  ///< the one bound that was relaxed, as the file has it
  Design design;       ///< meets every other bound, and comes nearest to this one
  Value value;
  bool capped = false;  ///< some designs were too dear to check, and may come nearer
};

/// Reruns the search with each bound relaxed in turn, further and further, under caps on the
/// candidates and on dear work. Bounds that admit nothing within those caps are left out.
std::vector<NearestMiss> nearest_misses(const Scenario& scenario, const Settings& settings);

}  // namespace topofront
