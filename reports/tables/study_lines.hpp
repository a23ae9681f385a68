// Which of a scenario's designs a report lists, and what beats them.
#pragma once

#include <vector>

#include "reports/tables/design_table.hpp"
#include "search/study/study.hpp"

namespace topofront {

/// The baseline is always listed.
struct Listed {
  bool feasible = false;
  bool by_family = false;
  bool front = true;  ///< as far as the tolerance leaves it
};

/// Each design once, with the most that is known of it. The part must be settled, and outlive the lines.
std::vector<DesignReport::Line> study_lines(const Study::Part& part, const Listed& listed);

/// Sets the dominator of each feasible line that has one: the first row that a buyer reads, or else one that
/// is shown, where those will do.
void find_dominators(const Study::Part& part, std::vector<DesignReport::Line>& lines);

}  // namespace topofront
