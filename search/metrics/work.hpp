// What a design's metrics cost to compute, guessed from its size. It is the same on every machine, so
// whatever is decided by it repeats. The unit is about a nanosecond of one core.
#pragma once

#include "search/metrics/metric.hpp"

namespace topofront {

using Work = double;
inline constexpr Work kSecondOfWork = 1e9;
/// Bounding one range or one candidate.
inline constexpr Work kStepWork = 2000;

/// The work on one stage, or on its sketches.
struct Step {
  Stage stage;
  bool is_sketch = false;
};

/// Whether each value of p pays for the stage again.
inline bool is_paid_by_each_p(Stage stage) { return stage == Stage::layout || stage == Stage::mapping; }

/// Building the graph, which the first stage that needs it pays too.
Work building_work(Analysis& analysis);
/// 0 if the stage is immediate.
Work stage_work(Stage stage, Analysis& analysis);
Work step_work(Step step, Analysis& analysis);

}  // namespace topofront
