// What a search's limits mean for one copy of a design. Each family is searched once for each number of
// planes and rails.
#pragma once

#include <vector>

#include "search/metrics/range_view.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront {

struct Section : RangeLimits {
  size_t selection;  ///< its place in Scenario::selections
};

/// By selection, then planes, then rails.
std::vector<Section> sections_of(const Scenario& scenario);

/// The planes and rails that the ranges allow and the hardware suits. Throws InputError if there are none.
std::vector<Copies> copies_of(const Searched& family, const Scenario& scenario);

}  // namespace topofront
