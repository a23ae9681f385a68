// The list that an installer works from.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// Every cable, with both ends, its length and its part. Columns for names, adapters, speeds and capacities
/// follow where the design has them.
void write_cables(const ExportJob& job, std::ostream& out);
Caveats cable_caveats(const ExportJob& job);

}  // namespace topofront
