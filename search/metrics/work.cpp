#include "search/metrics/work.hpp"

#include <algorithm>

#include "engine/cuts/spectrum.hpp"
#include "engine/distances/faults.hpp"

namespace topofront {
namespace {

double arcs_of(Analysis& analysis) { return 2 * static_cast<double>(analysis.degrees().links); }

/// Symmetries are taken to leave a small share of the hosts.
double sources_of(const Analysis& analysis) {
  const Topology& topology = analysis.topology();
  const auto hosts = static_cast<double>(topology.hosts());
  const bool is_symmetric = topology.nodes() <= kMaxFloorNodes && !topology.symmetries().empty();
  return is_symmetric ? std::min(hosts, 32 + hosts / 128) : hosts;
}

Work load_work(Analysis& analysis) {
  const auto hosts = static_cast<double>(analysis.topology().hosts());
  const double steps = std::min(sources_of(analysis) * arcs_of(analysis),
                                static_cast<double>(analysis.settings().exact_load_work));
  return 40 * arcs_of(analysis) +
         steps * (analysis.path_bounds().least.diameter <= 3 && arcs_of(analysis) >= 32 * hosts ? 0.3 : 1.2);
}

}  // namespace

Work building_work(Analysis& analysis) {
  return 20'000 + 25 * arcs_of(analysis) + 100 * static_cast<double>(analysis.topology().nodes());
}

Work stage_work(Stage stage, Analysis& analysis) {
  if (is_immediate(stage, analysis)) return 0;
  const double arcs = arcs_of(analysis);
  const auto nodes = static_cast<double>(analysis.topology().nodes());
  switch (stage) {
    case Stage::counts:
    case Stage::layout: return 10'000 + 10 * arcs + 50 * nodes;
    case Stage::distances:
      return sources_of(analysis) * arcs * analysis.path_bounds().least.mean.to_double() / 300;
    case Stage::cuts:
      if (!analysis.bandwidth().host_cut().needs_partition()) return 0;
      return arcs < 16 * nodes ? std::min(3e4 * arcs, 1e8) + 5000 * arcs : 5e6 + 800 * arcs;
    case Stage::trials: return kResilienceTrials * 8 * arcs;
    case Stage::loads: return load_work(analysis);
    case Stage::proofs:
      return load_work(analysis) + (nodes <= kMaxSpectrumNodes ? nodes * nodes * nodes / 25 : 0);
    case Stage::mapping: break;
  }
  return 2e8 + nodes * arcs;
}

Work step_work(Step step, Analysis& analysis) {
  if (!step.is_sketch) return stage_work(step.stage, analysis);
  if (step.stage == Stage::distances)
    return analysis.can_sketch_paths() ? stage_work(step.stage, analysis) / 4 : 0;
  return stage_work(Stage::cuts, analysis) / 20;
}

}  // namespace topofront
