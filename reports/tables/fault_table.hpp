// The table of the faults command.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/distances/faults.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

/// One row per design and share. Distances are over the trials that stayed connected.
Table fault_table(const std::vector<std::pair<std::string, std::vector<FaultStep>>>& curves, Count trials);

}  // namespace topofront
