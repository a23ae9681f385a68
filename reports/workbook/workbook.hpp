// Excel workbooks. Text is always stored as text, and so are numbers that a double would change.
// A table that is too long for one sheet goes on over further ones.
#pragma once

#include <ostream>

#include "reports/overview/overview.hpp"

namespace topofront {

/// Without libxlsxwriter, which conda-forge lacks, the rest of this folder is not built.
inline constexpr bool kWritesWorkbooks = TOPOFRONT_WRITES_WORKBOOKS != 0;

void write_workbook(const Table& table, std::ostream& out);

/// A summary, the front, a chart, whatever else the report has, and a sheet about them.
void write_front_workbook(const FrontReport& report, const Overview& overview, const Registry& registry,
                          std::ostream& out);

}  // namespace topofront
