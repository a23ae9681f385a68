// What all metrics share that follow from a wiring's distances.
#pragma once

#include "search/metrics/metric.hpp"

namespace topofront {

/// The metric, in the stage of the distances, with their method and their work.
inline Metric from_distances(Metric metric) {
  metric.stage = Stage::distances;
  metric.methods.push_back(kDistanceMethod);
  metric.work = distance_work;
  metric.is_known = [](Analysis& analysis) { return analysis.knows_paths(); };
  return metric;
}

}  // namespace topofront
