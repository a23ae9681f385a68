// What it takes to compute a design's metrics, guessed from its size. The guess is the same on every machine,
// so whatever is decided by it repeats. The unit is about a nanosecond of one core.
#pragma once

#include "engine/analysis/analysis.hpp"

namespace topofront {

using Work = double;
inline constexpr Work kSecondOfWork = 1e9;
/// Bounding one range or one candidate.
inline constexpr Work kStepWork = 2000;

inline double nodes_of(const Analysis& analysis) { return static_cast<double>(analysis.topology().nodes()); }
inline double arcs_of(Analysis& analysis) { return 2 * static_cast<double>(analysis.degrees().links); }

/// Building the graph, which the first stage that needs it pays too.
Work building_work(Analysis& analysis);
/// These are shared by the metrics that need the distances, and the link loads.
Work distance_work(Analysis& analysis);
Work load_work(Analysis& analysis);
/// The latter from so many sources, whatever the symmetries are.
Work load_work_from(Analysis& analysis, double sources);
/// The model's limit on one run of the flow solver.
Work most_flow_work(const Analysis& analysis);

}  // namespace topofront
