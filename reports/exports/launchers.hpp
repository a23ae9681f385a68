// A placement as the files that job launchers read. Each takes the endpoint of every rank.
#pragma once

#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "engine/plugin/integer.hpp"

namespace topofront {

/// Open MPI's rankfile. A server's endpoints are its slots, from 0 in the order of `names`.
void write_rankfile(std::span<const Count> endpoints, const std::vector<std::string>& names,
                    std::ostream& out);

/// For SLURM_HOSTFILE with srun --distribution=arbitrary: the server of each rank in turn.
void write_slurm_hostfile(std::span<const Count> endpoints, const std::vector<std::string>& names,
                          std::ostream& out);

/// Cray MPICH's MPICH_RANK_ORDER, the inverse: the rank at each endpoint in use, in turn.
void write_rank_order(std::span<const Count> endpoints, std::ostream& out);

}  // namespace topofront
