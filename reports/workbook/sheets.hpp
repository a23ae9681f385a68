// The sheets of a front's workbook that are no plain tables.
#pragma once

#include "reports/overview/overview.hpp"
#include "reports/workbook/book.hpp"

namespace topofront {

/// For each scenario, the brief, and then the front and the baseline as people read them. The
/// workbook opens on this sheet.
void add_summary_sheet(Book& book, const Overview& overview);

/// The front by family, which a series needs in one piece, and beside it a chart for each scenario.
void add_chart_sheet(Book& book, const Overview& overview, const Registry& registry);

}  // namespace topofront
