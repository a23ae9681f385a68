// What a search has spent, and whether it must stop. Safe to use from several threads.
#pragma once

#include <atomic>
#include <exception>

#include "search/options.hpp"

namespace topofront {

/// Unwinds the work in hand when a search stops early.
class Stopped : public std::exception {
 public:
  [[nodiscard]] const char* what() const noexcept override { return "the search was stopped"; }
};

class Effort {
 public:
  explicit Effort(const SearchOptions& options) : options_(options) {}

  /// Counts ranges and candidates that were looked at.
  void step(Count steps = 1) {
    steps_.fetch_add(steps, std::memory_order_relaxed);
    if (options_.max_work < kEndlessWork && spent() > options_.max_work) stop();
  }
  /// False, and nothing is spent, if it would pass the options' max_work.
  bool spend(Stage stage, Work work) {
    if (spent() + work > options_.max_work) return false;
    costly_.fetch_add(work, std::memory_order_relaxed);
    stage_.store(stage, std::memory_order_relaxed);
    return true;
  }

  [[nodiscard]] Count steps() const { return steps_.load(std::memory_order_relaxed); }
  [[nodiscard]] Work spent() const {
    return costly_.load(std::memory_order_relaxed) + static_cast<double>(steps()) * kStepWork;
  }
  /// The stage that was entered last.
  [[nodiscard]] Stage stage() const { return stage_.load(std::memory_order_relaxed); }

  void stop() { is_stopped_ = true; }
  /// Throws Stopped after stop(), and once the options say so.
  void check() const {
    if (is_stopped_.load(std::memory_order_relaxed) || options_.must_stop()) throw Stopped();
  }

 private:
  const SearchOptions& options_;
  std::atomic<Count> steps_ = 0;
  std::atomic<Work> costly_ = 0;
  std::atomic<Stage> stage_ = Stage::counts;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace topofront
