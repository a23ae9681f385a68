// What a reader must not take for certain, in words.
#pragma once

#include "reports/overview/overview.hpp"

namespace topofront {

/// The estimates, the floors that a winner meets without proof, and what the figures assume. Empty if there
/// is nothing.
std::string caveats(const Table& table, const ScenarioView& view, const std::vector<const Entry*>& winners);

}  // namespace topofront
