// What lies behind the result of a search.
#pragma once

#include <memory>
#include <vector>

#include "api/context.hpp"
#include "reports/tables/study_report.hpp"

namespace topofront::api::detail {

struct SearchState {
  std::shared_ptr<ContextState> context;
  Study study;
  std::vector<Scenario> scenarios = {};  ///< none after a merge
  RunRecord record = {};
  std::vector<Notes> notes = {};  ///< of each part of the study
};

}  // namespace topofront::api::detail
