// Slurm's files for its topology plugins.
#pragma once

#include "reports/exports/export_job.hpp"

namespace topofront {

/// topology.conf, for topology/tree.
void write_slurm_tree(const ExportJob& job, std::ostream& out);
/// topology.yaml, with the tree as the default, and the blocks beside it.
void write_slurm_yaml(const ExportJob& job, std::ostream& out);
Caveats slurm_tree_caveats(const ExportJob& job);

/// topology.conf, for topology/block. A block is the servers of one leaf.
void write_slurm_blocks(const ExportJob& job, std::ostream& out);
Caveats slurm_block_caveats(const ExportJob& job);

}  // namespace topofront
