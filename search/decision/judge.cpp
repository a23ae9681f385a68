#include "search/decision/judge.hpp"

#include "search/effort.hpp"

namespace topofront {

JudgedRow judge(const Scenario& scenario, const Design& design, const std::vector<const Metric*>& columns,
                const Settings& settings, const SearchOptions& options) {
  const std::vector<const Metric*> own = scenario.columns();
  const Effort effort(options);
  Settings timed = scenario.settings(settings);
  timed.tick = [&](Count /*done*/, Count /*total*/) { effort.check(); };
  Analysis analysis(design.shape, timed);
  const Cluster cluster(analysis, design.p, design.copies);
  JudgedRow judged{{.design = design}};
  try {
    find_breaches(scenario, cluster, own, false, judged);
    complete(judged.row, analysis, own);
  } catch (const Stopped&) {
    timed.tick = {};  // counting what stands would be stopped too
    complete_at_once(judged.row, cluster, own);
  }
  judged.row.point = scores(judged.row, own, scenario.objectives);
  widen(judged.row, own, columns);
  return judged;
}

}  // namespace topofront
