// How large a search will be, found in a moment by sampling. It is seeded, so it repeats.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "search/candidates.hpp"
#include "search/options.hpp"

namespace topofront {

/// The most ranges and candidates that a search may expect to look at one by one.
inline constexpr Count kMaxSearchSteps = 2 * kMaxCandidates;

struct Survey {
  std::set<std::string> notes;  ///< how the families narrow their searches
  double designs = 0;           ///< that bounds leave to be evaluated, if nothing is pruned; else 0
  Work work = 0;                ///< of evaluating them all in full
};

/// Throws InputError, naming a family and its free parameters, if the search would pass kMaxSearchSteps
/// even were each design as good as its bounds. The settings must be the scenario's.
Survey survey(const Candidates& candidates, const Settings& settings, const SearchOptions& options);

struct Census {
  Count candidates;
  bool estimated;
};

/// The candidates of each selection, before any bound. They are counted unless that would take long.
std::vector<Census> census(const Candidates& candidates, const Settings& settings);

}  // namespace topofront
