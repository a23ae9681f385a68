// Runs a kernel over a network's batches, on as many threads as the memory allows.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#include "engine/flow/solver/flow_network.hpp"

namespace topofront {

/// Calls `work(buffers, batch)` for each batch. `pool` keeps each thread's buffers, of `bytes`, between
/// calls.
template <typename Buffers, typename Work>
void run_batches(const FlowNetwork& network, const FlowLimits& limits, Count bytes,
                 std::vector<Buffers>& pool, const Work& work) {
  // Waking a thread takes longer than a very small network does.
  const Count wanted = std::clamp<Count>(std::min(std::ssize(network.batches), network.sweep_work() / 10'000),
                                         1, tbb::this_task_arena::max_concurrency());
  const Count shared = shared_flow_bytes(network.problem);
  const Count threads =
      std::clamp<Count>((limits.lease(shared + bytes, shared + bytes * wanted) - shared) / bytes, 1, wanted);
  pool.resize(threads);
  std::atomic<size_t> next = 0;
  tbb::parallel_for(Count{0}, threads, [&](Count thread) {
    for (size_t batch = next++; batch < network.batches.size(); batch = next++) {
      pulse(limits.tick);
      work(pool[thread], batch);
    }
  });
}

}  // namespace topofront
