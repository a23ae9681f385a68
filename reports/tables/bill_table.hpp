// A bill of materials as a table.
#pragma once

#include "engine/hardware/bill.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

/// One row per part, and a last row of totals.
Table bill_table(const Bill& bill);

}  // namespace topofront
