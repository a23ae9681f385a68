// The facet of how well a wiring runs the model's workload: every network gets its own mapping of the
// traffic.
#pragma once

#include <optional>
#include <utility>

#include "engine/analysis/cluster.hpp"

namespace topofront {

struct WorkloadScores {
  Rational dilation;
  Rational mean_dilation;
  Rational congestion;
  bool is_cut_short = false;  ///< the best routing was not found to within 1%
};

/// What no placement can beat, in constant time. The model must have a workload.
WorkloadScores least_scores(const Cluster& cluster);

/// It belongs to the analysis of the whole design. The model must have a workload.
class Mappings : public Facet {
 public:
  static constexpr Method kMethod{"mapping", 1};

  explicit Mappings(Analysis& analysis) : analysis_(analysis) {}

  /// Of the best placement found; nothing if the design cannot run the workload. Valid until it is asked for
  /// another cluster.
  const std::optional<WorkloadScores>& scores(const Cluster& cluster);

 private:
  Analysis& analysis_;
  std::optional<std::pair<Cluster::Key, std::optional<WorkloadScores>>> scores_;
};

}  // namespace topofront
