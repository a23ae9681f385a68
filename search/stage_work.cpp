#include "search/stage_work.hpp"

#include <algorithm>

namespace topofront {

StageWork::StageWork(const std::vector<const Metric*>& metrics, bool is_populated) {
  for (const Metric* metric : metrics) {
    if (std::ranges::count(stages_, metric->stage) == 0) stages_.push_back(metric->stage);
    Part& part = parts_[static_cast<size_t>(metric->stage)];
    if (metric->work != nullptr && std::ranges::count(part.workers, metric->work, &Metric::work) == 0)
      part.workers.push_back(metric);
    if (metric->sketch_work != nullptr && std::ranges::count(part.sketches, metric->sketch_work) == 0)
      part.sketches.push_back(metric->sketch_work);
    part.is_paid_by_each_p = part.is_paid_by_each_p || metric->is_paid_by_each_p || is_populated;
  }
  std::sort(stages_.begin(), stages_.end());
}

Work StageWork::of(Step step, const Cluster& cluster) const {
  const Part& part = parts_[static_cast<size_t>(step.stage)];
  Analysis& analysis = cluster.is_at_hand() ? cluster.network() : cluster.whole();
  Work work = cluster.is_at_hand() ? 0 : building_work(analysis);
  if (step.is_sketch) {
    for (const WorkGuess guess : part.sketches) work += guess(analysis);
  } else {
    for (const Metric* metric : part.workers)
      work += metric->is_immediate(cluster) ? 0 : metric->work(analysis);
  }
  // Each copy has a bill of its own.
  if (step.stage == Stage::layout) work *= static_cast<double>(cluster.copies().count());
  return work;
}

}  // namespace topofront
