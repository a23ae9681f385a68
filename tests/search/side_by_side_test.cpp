#include "search/side_by_side.hpp"

#include <tbb/task_arena.h>

#include <mutex>
#include <thread>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("jobs side by side each run once, and show their progress as one task") {
  std::mutex mutex;
  std::vector<std::pair<std::string, double>> shown;
  const SearchOptions options{
      .progress = [&](std::string_view task, std::string_view /*stage*/, double share) {
        const std::lock_guard lock(mutex);
        shown.emplace_back(task, share);
      }};
  std::vector<int> runs(20);
  tbb::task_arena(GENERATE(1, 4)).execute([&] {
    side_by_side(runs.size(), "all", options, [&](size_t i, const SearchOptions& own) {
      ++runs[i];
      own.progress("one", "", 0.5);
    });
  });
  CHECK(runs == std::vector(20, 1));
  CHECK(shown.size() == 20);
  for (const auto& [task, share] : shown) CHECK((task == "all" && 0 < share && share < 1));
}

TEST_CASE("of jobs side by side, the earliest that fails is reported, and cancels only the later ones") {
  const auto job = [](size_t i, const SearchOptions& own) {
    while (i > 3 && !own.must_stop()) std::this_thread::yield();
    if (i >= 3 || own.must_stop()) throw InputError("job " + std::to_string(i));
  };
  tbb::task_arena arena(GENERATE(1, 4));
  CHECK_THAT(refusal([&] { arena.execute([&] { side_by_side(9, "all", {}, job); }); }), Contains("job 3"));
}

TEST_CASE("cancelling jobs side by side reaches each of them") {
  std::vector<int> stops(5);
  side_by_side(stops.size(), "all", {.is_cancelled = [] { return true; }},
               [&](size_t i, const SearchOptions& own) { stops[i] = own.must_stop() ? 1 : 0; });
  CHECK(stops == std::vector(5, 1));
}

}  // namespace topofront::test
