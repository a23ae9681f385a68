#include "reports/overview/front_chart.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace topofront {
namespace {

std::pair<const Metric*, const Metric*> choose_axes(const Table& table, const ScenarioView& view) {
  std::vector<const Metric*> wanted;
  for (const Objective& objective : view.asked.objectives) wanted.push_back(objective.metric);
  if (wanted.size() == 2) return {wanted[0], wanted[1]};
  const Count objectives = std::ssize(wanted);
  std::ranges::copy_if(view.asked.leading, std::back_inserter(wanted), [&](const Metric* metric) {
    return objectives == 0 || metric->measures == Measures::bandwidth;
  });
  for (const char* name : {"cost", "nodes", "mean_path", "links", "endpoints", "degree", "diameter"})
    wanted.push_back(&metric_named(name));
  std::vector<const Metric*> metrics = reading_order(table, wanted);

  std::map<const Metric*, std::set<std::string>> values;
  for (size_t i = 0; i < view.entries.size(); i += view.entries.size() / 500 + 1) {
    const DesignCells cells(table, view.entries[i].row);
    for (const Metric* metric : metrics) values[metric].insert(cells[metric->name].text);
  }
  // Scenarios share the table, so a column may be empty in this one.
  std::stable_sort(metrics.begin() + (objectives == 1 ? 1 : 0), metrics.end(),
                   [&](const Metric* a, const Metric* b) {
                     const auto rank = [&](const Metric* one) {
                       return values[one].size() > 1 ? 0 : (values[one].contains("") ? 2 : 1);
                     };
                     return rank(a) < rank(b);
                   });
  // A count against a quality says more than two counts, which rise together.
  const auto quality = std::find_if(metrics.begin() + 1, metrics.end(), [&](const Metric* metric) {
    return !metric->is_count && std::ranges::count(view.asked.objectives, metric, &Objective::metric) > 0;
  });
  return {metrics[0], quality == metrics.end() ? metrics[1] : *quality};
}

}  // namespace

size_t family_style(const Registry& registry, std::string_view family) {
  const auto& families = registry.families();
  const auto found = std::ranges::find_if(families, [&](const auto& one) { return one->name() == family; });
  if (found != families.end()) return found - families.begin();
  // A saved report may name the family of a plugin that is not loaded.
  constexpr size_t kSpareStyles = 7;
  return kPalette.size() * kMarkers - 1 -
         std::accumulate(family.begin(), family.end(), size_t{0}) % kSpareStyles;
}

FrontChart::FrontChart(const Table& table, const ScenarioView& view) {
  std::tie(x, y) = choose_axes(table, view);
  for (const Entry& entry : view.entries) {
    const DesignCells cells(table, entry.row);
    if (cells.number(*x) && cells.number(*y))
      dots.push_back({&entry, {*cells.number(*x), *cells.number(*y)}});
  }
  const std::vector<Objective>& objectives = view.asked.objectives;
  const auto across = std::ranges::find(objectives, x, &Objective::metric);
  const auto up = std::ranges::find(objectives, y, &Objective::metric);
  if (across == objectives.end() || up == objectives.end()) return;
  const auto score = [&](Xy at) {
    return std::pair(across->maximize ? -at.x : at.x, up->maximize ? -at.y : at.y);
  };
  std::vector<Xy> front;
  for (const std::vector<double>& values : view.exact_front())
    front.push_back({values[across - objectives.begin()], values[up - objectives.begin()]});
  std::ranges::sort(front, {}, score);
  std::set<std::pair<double, double>> corners;
  for (const Xy& at : front) {
    if (!steps.empty() && score(at).second >= score(steps.back()).second) continue;
    if (!steps.empty()) steps.push_back({at.x, steps.back().y});
    steps.push_back(at);
    corners.insert(score(at));
  }
  for (Dot& dot : dots)
    dot.wins_elsewhere = dot.entry->standing == Standing::front && !corners.contains(score(dot.at));
}

}  // namespace topofront
