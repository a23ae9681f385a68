// Rebuilds reported designs, and checks their numbers by searching the graph.
#pragma once

#include <vector>

#include "search/search.hpp"

namespace topofront {

struct Verification {
  Count exact = 0;      ///< every always-reported metric was found again from the wiring
  Count partial = 0;    ///< too large to search from every node: counts, and distances from a few
  Count certified = 0;  ///< their best routing was found again, and its certificates checked
  Count skipped = 0;    ///< they do not fit in memory
};

/// Checks the rows that are on the front. Throws RunError at the first value that differs.
Verification verify(const std::vector<Row>& rows, const std::vector<const Metric*>& columns,
                    const Settings& settings, const Progress& progress = {});

}  // namespace topofront
