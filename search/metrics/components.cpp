// The connected parts of a graph.
#include "engine/graph/bfs.hpp"
#include "search/metrics/from_distances.hpp"

namespace topofront {
namespace {

Value components(Analysis& analysis, Count /*p*/) {
  // A family that can bound its paths is connected.
  const bool is_connected = analysis.settings().use_structure && analysis.topology().path_bounds();
  return {is_connected ? 1 : count_components(analysis.graph())};
}

}  // namespace

std::vector<Metric> component_metrics() {
  return {from_distances({.name = "components",
                          .unit = "parts",
                          .help = "connected parts of the graph",
                          .evaluate = of_network<components>,
                          .is_count = true})};
}

}  // namespace topofront
