// Exports that name endpoints and ports, for simulators, schedulers and installers. Endpoints are
// numbered node by node. A switch's ports count from 1: first its endpoints, then its links by far node.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// BookSim's anynet file.
void write_booksim(const ExportJob& job, std::ostream& out);
/// A SimGrid platform, with 100 Gb/s for a capacity of 1.
void write_simgrid(const ExportJob& job, std::ostream& out);
/// An ibsim net file, which is also a dump that file: reads.
void write_ibsim(const ExportJob& job, std::ostream& out);
/// Slurm's topology.conf.
void write_slurm_topology(const ExportJob& job, std::ostream& out);
/// Every cable, with both ends, its length and its part.
void write_cables(const ExportJob& job, std::ostream& out);

std::string booksim_caveat(const ExportJob& job);
std::string simgrid_caveat(const ExportJob& job);
std::string slurm_caveat(const ExportJob& job);

}  // namespace topofront
