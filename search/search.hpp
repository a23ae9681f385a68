// The search: a scenario in, its Pareto front out.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "search/row.hpp"
#include "search/scenario.hpp"

namespace topofront {

/// Called from any thread, with what is being done and how far along it is.
using Progress = std::function<void(std::string_view task, Count done, Count total)>;

/// One of `count` equal parts of the shapes, from 0.
struct Shard {
  Count index = 0;
  Count count = 1;
};

struct SearchOptions {
  bool prune = true;      ///< false uses no bounds, and no dominance until the end
  bool keep_all = false;  ///< return every feasible design
  Count max_candidates = kMaxCandidates;
  /// Leave out shapes that need dear work once the links of those done add up to this.
  Count max_dear_links = kUnbounded;
  /// How many shapes may wait for dear work at one time.
  size_t pool_size = size_t{1} << 16U;
  Shard shard = {};
  Progress progress = {};
};

/// What became of one family's candidates: each is rejected, pruned or feasible.
struct Tally {
  Count rejected = 0;
  Count pruned = 0;
  Count feasible = 0;
  Count on_front = 0;

  [[nodiscard]] Count considered() const { return rejected + pruned + feasible; }
};

/// Which candidates are pruned, and so which reach a stage, depends on the timing of threads.
struct Statistics {
  std::vector<Tally> families;    ///< one per selection
  std::vector<Count> removed_by;  ///< one per constraint
  std::array<Count, kStages> reached = {};
  Count left_out = 0;  ///< shapes, by max_dear_links
  bool met_empty = false;
};

struct SearchResult {
  std::vector<Row> rows;  ///< in report order: the front, or every feasible design
  Statistics statistics;
  std::vector<std::string> notes;
};

/// Rows get one value per column. The rows are the same with or without pruning, at any thread count.
/// The model is the scenario's, not that of `settings`. An error in any candidate ends the search.
SearchResult search(const Scenario& scenario, const std::vector<const Metric*>& columns,
                    const Settings& settings, const SearchOptions& options = {});

}  // namespace topofront
