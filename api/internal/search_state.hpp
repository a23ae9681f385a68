// What lies behind the result of a search.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "api/context.hpp"
#include "reports/tables/study_report.hpp"

namespace topofront::api::detail {

struct SearchState {
  std::shared_ptr<ContextState> context;
  Study study;
  std::vector<Scenario> scenarios = {};  ///< none after a merge
  RunRecord record = {};
  std::optional<Clock::time_point> deadline = {};
  std::vector<Notes> notes = {};  ///< of each part of the study
};

}  // namespace topofront::api::detail
