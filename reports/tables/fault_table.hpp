// The table of the faults command.
#pragma once

#include <span>
#include <vector>

#include "reports/tables/table.hpp"
#include "search/metrics/under_faults.hpp"

namespace topofront {

/// One row per design and share. Distances and `metrics` are over the trials that stayed connected.
Table fault_table(const std::vector<FaultCurve>& curves, Count trials,
                  std::span<const Metric* const> metrics);

}  // namespace topofront
