// How many pairs of hosts have each number of paths.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/design.hpp"
#include "api/report.hpp"

namespace topofront::api {

struct Distributions {
  struct OfDesign {
    /// Each number of paths, rising, with the ordered pairs that have it. Of a sample, only those in it.
    std::vector<std::pair<Rational, Wide>> pairs;
    bool estimated = false;
  };

  std::vector<OfDesign> of_design;
  Notes notes;
  Report report;
};

/// `metric` is path_multiplicity or disjoint_paths. Without `use_structure` it ignores symmetry.
Distributions distributions(const Context& context, const std::vector<Design>& designs,
                            const std::string& metric, bool use_structure = true);

}  // namespace topofront::api
