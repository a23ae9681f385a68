// The designs that just fail: when nothing is feasible, what each bound alone would have to give up; and
// beside a front, the families that miss it by a hair. Both hunts are capped by work, and repeat exactly.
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

/// A design of a family that has none on the front.
struct HairMiss {
  Design design;
  Rational gap;  ///< as a share
  /// Either it would be on the front but for this one bound, where it has this value,
  std::optional<Constraint> broken = {};
  Value value = {};
  /// or it is feasible, and within the gap of this front design in every objective.
  std::optional<Design> rival = {};
};

/// At most one for each family, the nearest first. `rows` are the scenario's, under `columns`.
std::vector<HairMiss> hair_misses(const Scenario& scenario, const std::vector<Row>& rows,
                                  const std::vector<const Metric*>& columns, const Settings& settings,
                                  const SearchOptions& options = {});

}  // namespace topofront
