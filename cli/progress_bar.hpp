// A progress bar on standard error. It stays away for the first half second, so short runs show none.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <string_view>

#include "engine/integer.hpp"

namespace topofront {

class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Safe to call from any thread, and often.
  void update(std::string_view task, Count done, Count total);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  std::atomic<Clock::time_point> next_draw_ = start_ + std::chrono::milliseconds(500);
  std::mutex mutex_;
  bool visible_ = false;
};

}  // namespace topofront
