// Designs that a report shows although no search has put them on the front.
#pragma once

#include <optional>
#include <vector>

#include "search/breach.hpp"
#include "search/options.hpp"

namespace topofront {

/// With every metric that the scenario reports, under `columns`, which may be more. If the options stop it,
/// the costly values and their breaches are missing.
JudgedRow judge(const Scenario& scenario, const Design& design, const std::vector<const Metric*>& columns,
                const Settings& settings, const SearchOptions& options);

}  // namespace topofront
