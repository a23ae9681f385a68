// One design with its metrics: a line of a report.
#pragma once

#include <optional>
#include <vector>

#include "search/front.hpp"
#include "search/metric.hpp"

namespace topofront {

struct Row {
  Design design;
  Count nodes = 0;
  std::vector<std::optional<Value>> values;  ///< one per column; nothing where it was not computed
  Point point;                               ///< its scores in the objectives
  bool on_front = false;
};

/// By nodes, then family, then parameters.
bool report_order(const Row& a, const Row& b);

/// Computes the columns that the row lacks: all of them, or only the always-reported ones.
void complete(Row& row, Analysis& analysis, const std::vector<const Metric*>& columns,
              bool only_always_reported = false);

Row evaluate(const Design& design, const std::vector<const Metric*>& columns, const Settings& settings);

}  // namespace topofront
