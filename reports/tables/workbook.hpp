// Excel workbooks. Text is always stored as text, and so are numbers that a double would change.
// A table that is too long for one sheet goes on over further ones.
#pragma once

#include <ostream>

#include "reports/tables/front_report.hpp"

namespace topofront {

inline constexpr size_t kSheetRows = 1'048'575;  ///< below the header

void write_workbook(const Table& table, std::ostream& out, size_t sheet_rows = kSheetRows);

/// The front, a chart, the feasible designs if there are any, and a sheet about them.
void write_front_workbook(const FrontReport& report, std::ostream& out);

}  // namespace topofront
