// Exports for network simulators.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// BookSim's anynet file.
void write_booksim(const ExportJob& job, std::ostream& out);
Caveats booksim_caveats(const ExportJob& job);

/// A SimGrid platform.
void write_simgrid(const ExportJob& job, std::ostream& out);
Caveats simgrid_caveats(const ExportJob& job);

/// An ibsim net file, which is also a dump that file: reads.
void write_ibsim(const ExportJob& job, std::ostream& out);
Caveats ibsim_caveats(const ExportJob& job);

}  // namespace topofront
