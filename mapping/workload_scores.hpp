// The facet of how well a wiring runs the model's workload: every network gets its own mapping of the
// traffic.
#pragma once

#include <optional>
#include <utility>

#include "mapping/mapper.hpp"

namespace topofront {

struct WorkloadScores {
  Rational dilation;
  Rational mean_dilation;
  Rational congestion;
  bool is_cut_short = false;  ///< the best routing was not found to within 1%
};

MapOptions map_options(const Settings& settings);

/// The model must have a workload.
class Mappings : public Facet {
 public:
  static constexpr Method kMethod{"mapping", 1};

  explicit Mappings(Analysis& analysis)
      : analysis_(analysis), workload_(*analysis.settings().model.workload.loaded) {}

  /// Of the best placement found; nothing if the design cannot run the workload. Valid until it is asked for
  /// another p.
  const std::optional<WorkloadScores>& scores(Count p);
  /// What no placement can beat, in constant time.
  WorkloadScores least(Count p);

 private:
  Fields place(Count p);

  Analysis& analysis_;
  const Workload& workload_;
  std::optional<std::pair<Count, std::optional<WorkloadScores>>> scores_;
};

}  // namespace topofront
