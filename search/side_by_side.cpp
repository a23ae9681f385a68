#include "search/side_by_side.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>
#include <vector>

namespace topofront {

void side_by_side(size_t count, std::string_view task, const SearchOptions& options,
                  const std::function<void(size_t, const SearchOptions&)>& job) {
  std::mutex mutex;
  std::vector<double> shares(count);
  std::exception_ptr error;
  std::atomic<size_t> first_failed = count;
  // A job's share starts again with each of its phases, so the highest counts.
  const auto advance = [&](size_t i, double share) {
    const std::lock_guard lock(mutex);
    shares[i] = std::max(shares[i], share);
    return std::accumulate(shares.begin(), shares.end(), 0.0) / static_cast<double>(count);
  };
  const auto run = [&](size_t i) {
    SearchOptions own = options;
    own.is_cancelled = [&, i] {
      return first_failed < i || (options.is_cancelled && options.is_cancelled());
    };
    if (options.progress) {
      own.progress = [&, i](std::string_view /*phase*/, std::string_view stage, double share) {
        options.progress(task, stage, advance(i, share));
      };
    }
    // A thread that waits inside one job must not start another, and with it a second lease on memory. Nor
    // may an exception reach oneTBB, which would cut the other jobs' loops short without telling them.
    try {
      tbb::this_task_arena::isolate([&] { job(i, own); });
      advance(i, 1);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (i > first_failed) return;
      first_failed = i;
      error = std::current_exception();
    }
  };
  std::atomic<size_t> next = 0;
  tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int /*thread*/) {
    for (size_t i = next++; i < first_failed; i = next++) run(i);
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace topofront
