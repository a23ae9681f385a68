#include "api/internal/call.hpp"

#include <tbb/parallel_invoke.h>

#include <latch>
#include <thread>

#include "api/context.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("a call that waits for its own work does not take up another call") {
  const api::Context context({.threads = 2});
  std::latch both_threads_busy(3);
  std::atomic<std::thread::id> waiter;
  bool was_taken_up = false;
  std::thread other([&] {
    both_threads_busy.arrive_and_wait();
    api::detail::Call(context.state()).run([&] { was_taken_up = waiter == std::this_thread::get_id(); });
  });
  api::detail::Call(context.state()).run([&] {
    waiter = std::this_thread::get_id();
    const auto half = [&] {
      both_threads_busy.arrive_and_wait();
      if (waiter != std::this_thread::get_id()) std::this_thread::sleep_for(std::chrono::milliseconds(200));
    };
    tbb::parallel_invoke(half, half);
    waiter = std::thread::id();
  });
  other.join();
  CHECK(!was_taken_up);
}

}  // namespace topofront::test
