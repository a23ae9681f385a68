// The prices at which a choice flips, as a table.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "reports/tables/table.hpp"
#include "search/decision/price_flips.hpp"

namespace topofront {

/// Of each scenario, by its name: a row for each part of each contest, and for each way in which it can flip.
Table flip_table(const std::vector<std::pair<std::string, std::vector<PriceContest>>>& scenarios);

}  // namespace topofront
