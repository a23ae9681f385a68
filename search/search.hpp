// The search: a scenario in, its Pareto front out.
#pragma once

#include <string>
#include <vector>

#include "search/options.hpp"
#include "search/row.hpp"
#include "search/statistics.hpp"

namespace topofront {

struct SearchResult {
  std::vector<Row> rows;  ///< in report order: the front, or every feasible design
  Statistics statistics;
  std::vector<std::string> notes;
  /// The deadline or max_work cut it short. Its rows are feasible, but others may beat them, and costly
  /// values that no constraint or objective needs may be missing.
  bool is_incomplete = false;
  std::string deal = {};  ///< of a shard, a digest of how the work was shared out, on which all must agree
  std::vector<Doubt> doubts = {};  ///< that no row dominates

  /// Takes the rows and doubts of another part of the same space. Call find_front() after the last.
  void take_in(SearchResult other);
  /// Sorts the rows, marks those on the front, and drops the doubts that they settle.
  void find_front(const std::vector<const Metric*>& columns, const std::vector<Objective>& objectives);
};

/// Rows get one value per column. The rows are the same with or without pruning, at any thread count.
/// The model is the scenario's, not that of `settings`. An error in any candidate ends the search.
SearchResult search(const Scenario& scenario, const std::vector<const Metric*>& columns,
                    const Settings& settings, const SearchOptions& options = {});

}  // namespace topofront
