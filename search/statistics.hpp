// The counts that a search keeps of its candidates.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "search/scenario/scenario.hpp"

namespace topofront {

/// What became of one family's candidates: each is rejected, pruned or feasible, or in a range.
struct Tally {
  Count rejected = 0;
  Count pruned = 0;
  Count feasible = 0;
  Count on_front = 0;
  Count ranges = 0;  ///< that were rejected or pruned whole; their designs were never counted

  [[nodiscard]] Count considered() const { return add_capped(add_capped(rejected, pruned), feasible); }
  Tally& operator+=(const Tally& more);
};

/// What one rule rejected.
struct Removed {
  Count candidates = 0;
  Count ranges = 0;

  Removed& operator+=(const Removed& more);
};

/// Which candidates are pruned, and so which reach a stage, depends on the timing of threads.
struct Statistics {
  std::vector<Tally> families;         ///< one per selection
  std::vector<Removed> removed_by;     ///< one per constraint
  std::optional<Removed> unbuildable;  ///< set if designs must be buildable
  std::array<Count, kStages> reached = {};
  Count left_out = 0;  ///< candidates, by max_work
  Work work = 0;
  bool met_empty = false;

  static Statistics blank(const Scenario& scenario);
  /// Of a constraint, by its place in the scenario; without one, of the rule that designs be buildable.
  Removed& removed(std::optional<size_t> constraint) {
    return constraint ? removed_by[*constraint] : unbuildable.value();
  }
  /// Both are of one scenario.
  Statistics& operator+=(const Statistics& more);
};

}  // namespace topofront
