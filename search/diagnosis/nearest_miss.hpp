// When nothing is feasible, what each bound alone would have to give up.
#pragma once

#include <vector>

#include "search/search.hpp"

namespace topofront {

struct NearestMiss {
  Constraint relaxed;                 ///< the one bound that was relaxed, as the file has it
  std::optional<Design> design = {};  ///< meets every other bound, and comes nearest to this one
  Value value = {};
  bool capped = false;  ///< some designs were too costly to check, and may come nearer
};

/// Reruns the search with each bound relaxed in turn, further and further. A bound whose hunt is capped
/// before it finds anything has no design; one that is found to admit nothing is left out. Of the options,
/// only the progress and those that stop it count.
std::vector<NearestMiss> nearest_misses(const Scenario& scenario, const Settings& settings,
                                        const SearchOptions& options = {});

/// For a scenario with nothing feasible: the designs of those misses, nearest first by their ratio to the
/// bound. Before them comes one that meets all the bounds once they are loosened together, if that takes less
/// than half the nearest ratio.
std::vector<Design> nearest_designs(const Scenario& scenario, const Settings& settings,
                                    const SearchOptions& options = {});

}  // namespace topofront
