// Beside a front, the families that miss it by a hair.
#pragma once

#include <vector>
#include "search/search.hpp"

namespace topofront {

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
