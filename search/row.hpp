// One design with its metrics: a line of a report.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "search/front.hpp"
#include "search/scenario/scenario.hpp"

namespace topofront {

struct Row {
  Design design;
  Count nodes = 0;
  std::vector<std::optional<Value>> values;  ///< one per column; nothing where it was not computed
  Point point;                               ///< its scores in the objectives
  bool on_front = false;
  bool is_thinned = false;  ///< another row of the front stands for it: within the tolerance, or as its twin
  std::shared_ptr<Analysis> known = {};  ///< during a search, costly results that filling the row in may need
};

/// A design that fails a min only by an estimate, so that it may belong on the front.
struct Doubt {
  Point point;
  std::string note;
};

/// Drops those that a row dominates, and sorts the rest.
void keep_open_doubts(std::vector<Doubt>& doubts, const std::vector<Row>& rows);

/// By nodes, then family, then parameters.
bool report_order(const Row& a, const Row& b);

/// The metric's place among the columns, or their number if it is not there.
inline size_t column_of(const std::vector<const Metric*>& columns, const Metric* metric) {
  return std::ranges::find(columns, metric) - columns.begin();
}

/// The row's point, from its values.
Point scores(const Row& row, const std::vector<const Metric*>& columns,
             const std::vector<Objective>& objectives);

/// Sets on_front, by the rows' points.
void mark_front(std::vector<Row>& rows);

/// Computes the columns that the row lacks: only the always-reported ones, or else all of them, and
/// then it also seeks the proofs that would make its estimates exact.
void complete(Row& row, Analysis& analysis, const std::vector<const Metric*>& columns,
              bool only_always_reported = false);

/// Adds the always-reported values that take no time.
void complete_at_once(Row& row, const Cluster& cluster, const std::vector<const Metric*>& columns);

/// Puts its values under more columns.
void widen(Row& row, const std::vector<const Metric*>& from, const std::vector<const Metric*>& to);

/// Whether a search would list the two as one.
bool is_same_design(const Design& a, const Design& b);

/// The same, for rows with their points. Sides in another order are listed as one design, but stand otherwise
/// on the floor, so they are one row only where they score alike.
bool is_same_row(const Row& a, const Row& b);

Row evaluate(const Design& design, const std::vector<const Metric*>& columns, const Settings& settings);

}  // namespace topofront
