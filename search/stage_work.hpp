// The work that a set of metrics takes, stage by stage.
#pragma once

#include <array>
#include <vector>

#include "search/metrics/metric.hpp"

namespace topofront {

/// The work on one stage, or on its sketches.
struct Step {
  Stage stage;
  bool is_sketch = false;
};

class StageWork {
 public:
  /// With `is_populated`, each value of p leaves another network standing.
  StageWork(const std::vector<const Metric*>& metrics, bool is_populated);

  /// Those that have a metric, rising.
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  /// Without building the graph; 0 if all the stage's values are immediate.
  [[nodiscard]] Work of(Step step, const Cluster& cluster) const;
  /// Whether each value of p pays for the stage again.
  [[nodiscard]] bool is_paid_by_each_p(Stage stage) const {
    return parts_[static_cast<size_t>(stage)].is_paid_by_each_p;
  }

 private:
  struct Part {
    std::vector<const Metric*> workers;  // one for each piece of work that metrics share
    std::vector<WorkGuess> sketches;
    bool is_paid_by_each_p = false;
  };

  std::vector<Stage> stages_;
  std::array<Part, kStages> parts_;
};

}  // namespace topofront
