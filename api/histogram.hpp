// How many pairs of hosts lie at each distance.
#pragma once

#include <vector>

#include "api/design.hpp"
#include "api/report.hpp"

namespace topofront::api {

struct Histograms {
  std::vector<Histogram> of_design;  ///< ordered pairs, from distance 0
  Notes notes;
  Report report;
};

/// Without `use_structure` it builds each graph, and ignores formulas and symmetry.
Histograms histograms(const Context& context, const std::vector<Design>& designs, bool use_structure = true);

}  // namespace topofront::api
