// How a search is to be run. None of it changes the front, short of stopping early.
#pragma once

#include <chrono>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>

#include "search/candidates.hpp"
#include "search/front.hpp"

namespace topofront {

using Clock = std::chrono::steady_clock;

/// Called from any thread, with what is being done, the stage that it is at if it has stages, and the
/// share of it that seems to be done.
using Progress = std::function<void(std::string_view task, std::string_view stage, double share)>;

/// One of `count` parts of the work, from 0.
struct Shard {
  Count index = 0;
  Count count = 1;
};

inline constexpr Work kEndlessWork = std::numeric_limits<Work>::infinity();

struct SearchOptions {
  bool prune = true;      ///< false uses no bounds, and no dominance until the end
  bool keep_all = false;  ///< return every feasible design
  Beaten unwanted = {};   ///< with keep_all, the designs to prune all the same
  /// Leave out what would take the work past this. Such a search runs on one thread, and repeats exactly.
  Work max_work = kEndlessWork;
  std::optional<Clock::time_point> deadline = {};
  std::function<bool()> is_cancelled = {};  ///< polled from any thread; once true, it stays true
  /// How many ranges, and how many shapes, may wait at one time. Only tests change these two.
  size_t pool_size = size_t{1} << 17U;
  Count few_steps = kFewSteps;
  Shard shard = {};
  Progress progress = {};
  /// Told before a search that prunes nothing how many designs it expects to evaluate, and for how much.
  std::function<void(double designs, Work work)> forecast = {};

  [[nodiscard]] bool must_stop() const {
    return (deadline && Clock::now() >= *deadline) || (is_cancelled && is_cancelled());
  }
};

}  // namespace topofront
