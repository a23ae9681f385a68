#include "search/metrics/under_faults.hpp"

#include <algorithm>

#include "engine/analysis/damaged_part.hpp"

namespace topofront {
namespace {

constexpr Work kWorkPerShare = kSecondOfWork / 4;

}  // namespace

bool follows_faults(const Metric& metric) {
  return metric.stage > Stage::distances && !metric.is_priced && !metric.needs_workload && !metric.needs_rate;
}

Count affordable_throughput_trials(Analysis& intact) {
  const Work each =
      building_work(intact) + load_work_from(intact, static_cast<double>(intact.topology().hosts()));
  return std::max<Count>(1, static_cast<Count>(kWorkPerShare / each));
}

void measure_under_faults(const Cluster& intact, const FaultPlan& plan,
                          std::span<const Metric* const> metrics, Count most_trials, FaultCurve& curve,
                          const Ticker& tick) {
  const auto trials_at = [&](const FaultStep& step) {
    return metrics.empty() ? 0 : std::min(std::ssize(step.connected), most_trials);
  };
  Count done = 0;
  Count all = 0;
  for (const FaultStep& step : curve.steps) all += trials_at(step);
  for (const FaultStep& step : curve.steps) {
    std::vector<std::vector<Value>>& values = curve.values.emplace_back(metrics.size());
    for (Count trial = 0; trial < trials_at(step); ++trial) {
      if (tick) tick(done++, all);
      // With nothing failed, every trial is the network itself, which has its symmetries.
      const auto part =
          step.failed == 0 ? nullptr : damaged_part(intact.network(), intact.p(), plan, step, trial);
      const Cluster left = part ? Cluster(*part, part->topology().outline().default_p) : intact;
      for (size_t i = 0; i < metrics.size(); ++i) values[i].push_back(metrics[i]->evaluate(left));
    }
  }
}

}  // namespace topofront
