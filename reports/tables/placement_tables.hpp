// A placement as tables, and as the files that job launchers read.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "mapping/score.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

Table score_table(const std::vector<std::pair<std::string, PlacementScore>>& scores);

/// rank,node,slot. The seating must outlive the table.
Table placement_table(const Seating& seating);

/// One row for each direction of each link. The arguments must outlive the table.
Table link_load_table(const Machine& machine, const PlacementScore& score,
                      const std::vector<std::string>& link_classes);

/// Open MPI's rankfile. A server's endpoints are its slots, from 0 in the order of `names`.
void write_rankfile(const Seating& seating, const Machine& machine, const std::vector<std::string>& names,
                    std::ostream& out);

/// For SLURM_HOSTFILE with srun --distribution=arbitrary: the server of each rank in turn.
void write_slurm_hostfile(const Seating& seating, const Machine& machine,
                          const std::vector<std::string>& names, std::ostream& out);

/// Cray MPICH's MPICH_RANK_ORDER, the inverse: the rank at each endpoint in use, in turn.
void write_rank_order(const Seating& seating, const Machine& machine, std::ostream& out);

}  // namespace topofront
