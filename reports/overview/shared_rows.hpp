// One entry for all the names of a graph.
#pragma once

#include "reports/overview/overview.hpp"

namespace topofront {

/// Nothing if its file or its plugin is not here.
std::optional<Design> design_of(const Entry& entry, const Registry& registry);

/// Folds entries into the aliases of an earlier one if they stand alike, agree in their values, and are
/// proved to be the same graph with the same endpoints. The work is capped, and goes to the fronts first; a
/// baseline keeps its entry.
void share_rows(Overview& overview, const Registry& registry, const Settings& settings);

}  // namespace topofront
