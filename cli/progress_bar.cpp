#include "cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "engine/base/text.hpp"

namespace topofront {

using namespace std::chrono_literals;

ProgressBar::ProgressBar()
    : is_terminal_(isatty(STDERR_FILENO) != 0), next_draw_(start_ + (is_terminal_ ? 500ms : 10s)) {}

void ProgressBar::update(std::string_view task, std::string_view stage, double share) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  const Clock::time_point now = Clock::now();
  if (task != task_) {
    task_ = task;
    task_start_ = now;
  }
  if (now < next_draw_) return;
  next_draw_ = now + (is_terminal_ ? 100ms : std::min<Clock::duration>(now - start_, 10min));
  const auto since = [&](Clock::time_point then) {
    return std::chrono::duration<double>(now - then).count();
  };
  share = std::clamp(share, 0.0, 1.0);
  const std::string what = stage.empty() ? task_ : fmt::format("{} ({})", task, stage);
  const std::string how_far = fmt::format(
      "{:.0f}% after {}{}", 100 * share, duration_text(since(start_)),
      share > 0 ? fmt::format(", perhaps {} to go", duration_text(since(task_start_) * (1 - share) / share))
                : "");
  if (!is_terminal_) {
    std::cerr << fmt::format("{}: {}\n", what, how_far);
    return;
  }
  constexpr size_t kWidth = 12;
  std::cerr << fmt::format("\r{} [{:<{}}] {}\x1B[K", what,
                           std::string(static_cast<size_t>(share * kWidth), '#'), kWidth, how_far);
  visible_ = true;
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  if (visible_) std::cerr << "\r\x1B[K";
  visible_ = false;
  task_.clear();
}

}  // namespace topofront
