#include "search/metrics/work.hpp"

#include <algorithm>

#include "engine/analysis/flow_stages.hpp"

namespace topofront {
namespace {

/// Symmetries are taken to leave a small share of the hosts.
double sources_of(const Analysis& analysis) {
  const Topology& topology = analysis.topology();
  const auto hosts = static_cast<double>(topology.hosts());
  const bool is_symmetric = topology.nodes() <= kMaxFloorNodes && !topology.symmetries().empty();
  return is_symmetric ? std::min(hosts, 32 + hosts / 128) : hosts;
}

}  // namespace

Work building_work(Analysis& analysis) { return 20'000 + 25 * arcs_of(analysis) + 100 * nodes_of(analysis); }

Work distance_work(Analysis& analysis) {
  return sources_of(analysis) * arcs_of(analysis) * analysis.path_bounds().least.mean.to_double() / 300;
}

Work load_work(Analysis& analysis) { return load_work_from(analysis, sources_of(analysis)); }

Work load_work_from(Analysis& analysis, double sources) {
  const auto hosts = static_cast<double>(analysis.topology().hosts());
  const double steps =
      std::min(sources * arcs_of(analysis), static_cast<double>(analysis.settings().exact_load_work));
  return 40 * arcs_of(analysis) +
         steps * (analysis.path_bounds().least.diameter <= 3 && arcs_of(analysis) >= 32 * hosts ? 0.3 : 1.2);
}

Work most_flow_work(const Analysis& analysis) {
  return static_cast<Work>(flow_work(analysis.settings().model)) / 12;
}

}  // namespace topofront
