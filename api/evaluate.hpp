// The metrics of designs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/model.hpp"
#include "api/report.hpp"
#include "api/row.hpp"

namespace topofront::api {

struct EvaluateOptions {
  std::vector<std::string> metrics = {};  ///< beside the always-reported ones
  Model model = {};
  bool use_structure = true;         ///< false builds the graph, and ignores formulas, symmetry and the cache
  bool keeps_worst_traffic = false;  ///< for one design; it adds throughput_worst to the metrics
};

struct Evaluation {
  std::vector<Row> rows;  ///< one for each design, in their order
  Notes notes;
  Report report;
  /// If it was asked for, the hardest permutation found, as src,dst,weight. Its ranks are the endpoints in
  /// order.
  std::optional<Report> worst_traffic = {};
};

Evaluation evaluate(const Context& context, const std::vector<Design>& designs,
                    const EvaluateOptions& options = {});

}  // namespace topofront::api
