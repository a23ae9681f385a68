// What lies behind the result of a search.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <vector>

#include "api/context.hpp"
#include "engine/plugin/lazy.hpp"
#include "reports/overview/overview.hpp"
#include "reports/tables/study_report.hpp"

namespace topofront::api::detail {

struct SearchState {
  /// What is found of a part only when a report asks.
  struct Later {
    std::array<Lazy<PriceAdvice>, 2> prices;  ///< in haste, and in full
    mutable std::atomic<bool> has_full_prices = false;
    Lazy<std::vector<JudgedRow>> misses;
  };

  std::shared_ptr<ContextState> context;
  Study study;
  std::vector<Scenario> scenarios = {};  ///< none after a merge
  RunRecord record = {};
  std::vector<Notes> notes = {};  ///< of each part of the study
  std::optional<Clock::time_point> deadline = {};
  std::deque<Later> later = {};  ///< of each part
};

}  // namespace topofront::api::detail
