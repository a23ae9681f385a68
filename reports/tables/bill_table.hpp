// The tables of the bom and faults commands.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/distances/faults.hpp"
#include "engine/hardware/bill.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

/// One row per part, and a last row of totals.
Table bill_table(const Bill& bill);

/// One row per design and share. Distances are over the trials that stayed connected.
Table fault_table(const std::vector<std::pair<std::string, std::vector<FaultStep>>>& curves, Count trials);

}  // namespace topofront
