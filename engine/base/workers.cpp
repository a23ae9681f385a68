#include "engine/base/workers.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "engine/base/memory.hpp"

namespace topofront {

std::optional<Count> Tasks::next() {
  const Count task = next_++;
  if (task >= chore_.tasks) return {};
  if (chore_.tick) chore_.tick(task, chore_.tasks);
  return task;
}

void run_workers(const Chore& chore, const std::function<void(Tasks&, Count memory)>& work) {
  require_memory(chore.bytes_each + chore.shared_bytes, chore.memory,
                 fmt::format("beside the graph, {}", chore.name));
  const Count room = chore.memory - chore.shared_bytes;
  const Count threads =
      std::min({chore.tasks, room / chore.bytes_each, Count{tbb::this_task_arena::max_concurrency()}});
  Tasks tasks(chore);
  tbb::parallel_for(Count{0}, threads, [&](Count /*thread*/) {
    try {
      work(tasks, room / threads);
    } catch (...) {
      tasks.drop_rest();
      throw;
    }
  });
}

}  // namespace topofront
