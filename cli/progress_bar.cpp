#include "cli/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "engine/text.hpp"

namespace topofront {

void ProgressBar::update(std::string_view task, Count done, Count total) {
  const Clock::time_point now = Clock::now();
  if (now < next_draw_.load() || total <= 0) return;
  const std::lock_guard lock(mutex_);
  next_draw_ = now + std::chrono::milliseconds(100);
  constexpr Count kWidth = 24;
  const std::string bar(std::min(done, total) * kWidth / total, '#');
  std::cerr << fmt::format("\r{} [{:<{}}] {} of {}, {} s\x1B[K", task, bar, kWidth, with_commas(done),
                           with_commas(total),
                           std::chrono::duration_cast<std::chrono::seconds>(now - start_).count());
  visible_ = true;
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  if (visible_) std::cerr << "\r\x1B[K";
  visible_ = false;
}

}  // namespace topofront
