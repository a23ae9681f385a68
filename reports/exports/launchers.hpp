// A placement as the files that job launchers read.
#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "mapping/seating.hpp"

namespace topofront {

/// For the functions below, `first_slot` is as a Machine has it.

/// Open MPI's rankfile. A server's endpoints are its slots, from 0 in the order of `names`.
void write_rankfile(const Seating& seating, std::span<const Count> first_slot,
                    const std::vector<std::string>& names, std::ostream& out);

/// For SLURM_HOSTFILE with srun --distribution=arbitrary: the server of each rank in turn.
void write_slurm_hostfile(const Seating& seating, std::span<const Count> first_slot,
                          const std::vector<std::string>& names, std::ostream& out);

/// Cray MPICH's MPICH_RANK_ORDER, the inverse: the rank at each endpoint in use, in turn.
void write_rank_order(const Seating& seating, std::span<const Count> first_slot, std::ostream& out);

}  // namespace topofront
