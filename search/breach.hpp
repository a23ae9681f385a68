// The rules of a scenario that one design fails.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/row.hpp"

namespace topofront {

struct Breach {
  const Metric* metric;
  std::optional<Constraint> constraint;  ///< none if it is that no parts can build the design
  std::string obstacle = {};             ///< and then why
  Value value = {};
  Size size = Size::installed;  ///< at which it has that value

  /// The constraint without the end that the value keeps to.
  [[nodiscard]] Constraint broken_end() const;
  /// " at first_populate" or the like; empty at the installed size.
  [[nodiscard]] std::string_view size_text() const;
};

/// A design that need not be on the front, nor feasible.
struct JudgedRow {
  Row row;
  std::vector<Breach> broken = {};  ///< in the order of their stages
};

/// Fills in `broken`, and the values that it took; the columns must hold the tested metrics. With `gives_up`,
/// a design that has surely broken a rule is spared the work of later stages.
void find_breaches(const Scenario& scenario, const Cluster& cluster,
                   const std::vector<const Metric*>& columns, bool gives_up, JudgedRow& judged);

}  // namespace topofront
