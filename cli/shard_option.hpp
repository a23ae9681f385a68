// --shard: I/N, or whatever the scheduler's environment says.
#pragma once

#include <string>

#include "api/search_options.hpp"

namespace topofront {

/// "auto" takes a Slurm job array, the tasks of srun or the ranks of mpiexec. Within an array, each
/// job's share is split again among its tasks or ranks.
api::Shard parse_shard_option(const std::string& text);

/// Throws InputError if `shard` is automatic, and looks like one of a few tasks, submitted again, of the
/// larger job that wrote the shard `stored` at `path`.
void protect_other_shard(const std::string& text, const api::Shard& shard, const api::Shard& stored,
                         const std::string& path);

}  // namespace topofront
