// The search: a scenario in, its Pareto front out.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "search/candidates.hpp"
#include "search/metrics/work.hpp"
#include "search/screen.hpp"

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
  /// How many ranges, and how many shapes, may wait at one time.
  size_t pool_size = size_t{1} << 17U;
  Count few_steps = kFewSteps;
  Shard shard = {};
  Progress progress = {};
  /// Told before a search that prunes nothing how many designs it expects to evaluate, and for how much.
  std::function<void(double designs, Work work)> forecast = {};

  [[nodiscard]] bool is_overdue() const { return deadline && Clock::now() >= *deadline; }
};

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

/// Which candidates are pruned, and so which reach a stage, depends on the timing of threads.
struct Statistics {
  std::vector<Tally> families;           ///< one per selection
  std::vector<Count> removed_by;         ///< one per constraint
  std::vector<Count> ranges_removed_by;  ///< likewise
  std::array<Count, kStages> reached = {};
  Count left_out = 0;  ///< candidates, by max_work
  Work work = 0;
  bool met_empty = false;

  static Statistics blank(const Scenario& scenario);
};

struct SearchResult {
  std::vector<Row> rows;  ///< in report order: the front, or every feasible design
  Statistics statistics;
  std::vector<std::string> notes;
  /// The deadline or max_work cut it short. Its rows are feasible, but others may beat them, and costly
  /// values that no constraint or objective needs may be missing.
  bool is_incomplete = false;
  std::string deal = {};  ///< of a shard, a digest of how the work was shared out, on which all must agree
};

/// Rows get one value per column. The rows are the same with or without pruning, at any thread count.
/// The model is the scenario's, not that of `settings`. An error in any candidate ends the search.
SearchResult search(const Scenario& scenario, const std::vector<const Metric*>& columns,
                    const Settings& settings, const SearchOptions& options = {});

}  // namespace topofront
