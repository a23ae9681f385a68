// Progress on standard error. A terminal gets a bar, after the first half second; a log gets a line now and
// then, after the first ten. So short runs show none.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace topofront {

class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// As for a context's on_progress. Safe to call from any thread, and often.
  void update(std::string_view task, std::string_view stage, double share);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_;
  std::mutex mutex_;
  std::string task_;
  Clock::time_point task_start_;
  bool visible_ = false;
};

}  // namespace topofront
