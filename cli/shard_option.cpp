#include "cli/shard_option.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using api::kMaxShards;
using api::Shard;

constexpr const char* kRedoAdvice = "to redo some of N shards, give --shard $SLURM_ARRAY_TASK_ID/N";

std::optional<Count> variable(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == 0) return {};
  return parse_count(text, name, 0, kMaxShards * 10);
}

std::optional<Shard> array_job() {
  const auto id = variable("SLURM_ARRAY_TASK_ID");
  const auto count = variable("SLURM_ARRAY_TASK_COUNT");
  if (!id || !count) return {};
  const Count first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const Count step = std::max<Count>(1, variable("SLURM_ARRAY_TASK_STEP").value_or(1));
  if (const auto last = variable("SLURM_ARRAY_TASK_MAX"); last && *last != first + (*count - 1) * step) {
    throw InputError(
        fmt::format("--shard auto needs a job array without gaps, such as --array=0-15; {}", kRedoAdvice));
  }
  return Shard{(*id - first) / step, *count};
}

/// An MPI launcher comes first, as it may run inside an allocation. A batch script has a task number
/// too, but is no step of srun.
std::optional<Shard> launched_task() {
  for (const auto& [rank, size] :
       {std::pair("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"), std::pair("PMI_RANK", "PMI_SIZE"),
        std::pair("SLURM_PROCID", "SLURM_STEP_NUM_TASKS")}) {
    if (variable(rank) && variable(size)) return Shard{*variable(rank), *variable(size)};
  }
  if (array_job() || !variable("SLURM_PROCID") || !variable("SLURM_NTASKS")) return {};
  const Shard task{*variable("SLURM_PROCID"), *variable("SLURM_NTASKS")};
  if (task.index == 0 && task.count > 1 && std::getenv("SLURM_STEP_ID") == nullptr) {
    throw InputError(fmt::format(
        "--shard auto runs once here, in a job of {} tasks, and would do only one share of the search; "
        "start it with srun or mpiexec, or leave out --shard",
        task.count));
  }
  return task;
}

Shard scheduled_shard() {
  if (!array_job() && !launched_task())
    throw InputError(
        "--shard auto found no Slurm job array, srun or mpiexec; run it under one, or give --shard I/N");
  const Shard job = array_job().value_or(Shard{});
  const Shard task = launched_task().value_or(Shard{});
  if (array_job() && job.count == 1 && (task.count == 1 || variable("SLURM_ARRAY_TASK_ID") != 0)) {
    throw InputError(fmt::format(
        "--shard auto cannot tell the number of shards from a job array of one task; {}", kRedoAdvice));
  }
  return {job.index * task.count + task.index, job.count * task.count};
}

}  // namespace

Shard parse_shard_option(const std::string& text) {
  const size_t slash = text.find('/');
  Shard shard{-1, 0};
  if (same_name(text, "auto")) {
    shard = scheduled_shard();
  } else if (slash != std::string::npos) {
    shard = {parse_integer(text.substr(0, slash)).value_or(-1),
             parse_integer(text.substr(slash + 1)).value_or(0)};
  }
  if (shard.index < 0 || shard.index >= shard.count || shard.count > kMaxShards) {
    throw InputError(
        fmt::format("--shard {} is no shard; give I/N with I from 0 to N - 1 and N up to {}, or auto",
                    quote(text), with_commas(kMaxShards)));
  }
  return shard;
}

void protect_other_shard(const std::string& text, const Shard& shard, const Shard& stored,
                         const std::string& path) {
  if (!same_name(text, "auto") || stored.count <= shard.count) return;
  throw InputError({path}, fmt::format("this is shard {}/{}, and --shard auto would replace it with shard "
                                       "{}/{}; {}, or remove the old shards",
                                       stored.index, stored.count, shard.index, shard.count, kRedoAdvice));
}

}  // namespace topofront
