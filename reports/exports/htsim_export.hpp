// htsim's description of a fat tree, which gives each tier's radix and rate instead of the links.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// Throws InputError unless the network is an even tree of 2 or 3 levels that htsim can describe.
void write_htsim(const ExportJob& job, std::ostream& out);
Caveats htsim_caveats(const ExportJob& job);

}  // namespace topofront
