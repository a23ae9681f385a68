// The metrics of designs.
#pragma once

#include <string>
#include <vector>

#include "api/model.hpp"
#include "api/report.hpp"
#include "api/row.hpp"

namespace topofront::api {

struct EvaluateOptions {
  std::vector<std::string> metrics = {};  ///< beside the always-reported ones
  Model model = {};
  bool use_structure = true;  ///< false builds the graph, and ignores formulas, symmetry and the cache
};

struct Evaluation {
  std::vector<Row> rows;  ///< one for each design, in their order
  Notes notes;
  Report report;
};

Evaluation evaluate(const Context& context, const std::vector<Design>& designs,
                    const EvaluateOptions& options = {});

}  // namespace topofront::api
