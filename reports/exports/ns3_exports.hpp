// Topology files for the simulators of training jobs that run on ns-3. They hold every plane and rail.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// ASTRA-sim's. Each domain is a switch if it has a rate.
void write_astra_sim(const ExportJob& job, std::ostream& out);
Caveats astra_sim_caveats(const ExportJob& job);

/// SimAI's, with one NVSwitch in each domain.
void write_simai(const ExportJob& job, std::ostream& out);
Caveats simai_caveats(const ExportJob& job);

}  // namespace topofront
