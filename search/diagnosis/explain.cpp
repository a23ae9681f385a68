#include "search/diagnosis/explain.hpp"

#include <algorithm>
#include <cstdlib>

#include "search/candidates.hpp"

namespace topofront {
const Value& Explanation::value(const Row& of, const Metric* metric) const {
  return *of.values[std::find(columns.begin(), columns.end(), metric) - columns.begin()];
}

Explanation explain(const Scenario& scenario, const Design& design, const Settings& settings,
                    const SearchOptions& options) {
  Explanation result;
  for (const Constraint& constraint : scenario.constraints) result.columns.push_back(constraint.metric);
  for (const Objective& objective : scenario.objectives) {
    if (scenario.constraint_on(objective.metric->name) == nullptr) result.columns.push_back(objective.metric);
  }

  // Stage by stage, so that a design that is far too large is turned away before any costly work.
  result.row = {.design = design, .values = std::vector<std::optional<Value>>(result.columns.size())};
  {
    const Settings modelled = scenario.settings(settings);
    Analysis analysis(design.shape, modelled);
    for (size_t stage = 0; stage < kStages; ++stage) {
      if (!result.broken.empty() && !is_immediate(static_cast<Stage>(stage), analysis)) continue;
      for (size_t i = 0; i < scenario.constraints.size(); ++i) {
        if (result.columns[i]->stage != static_cast<Stage>(stage)) continue;
        result.row.values[i] = result.columns[i]->evaluate(analysis, design.p);
        if (!scenario.constraints[i].holds(*result.row.values[i]))
          result.broken.push_back(scenario.constraints[i]);
        if (result.columns[i]->stage == Stage::layout) result.obstacle = analysis.bill(design.p).obstacle;
      }
    }
    if (!result.broken.empty()) return result;
    complete(result.row, analysis, result.columns);
  }
  result.row.point = scores(result.row, result.columns, scenario.objectives);

  const std::vector<Row> front = search(scenario, result.columns, settings, options).rows;
  result.front_size = std::ssize(front);
  const auto remoteness = [&](const Row& row) {
    return std::pair(row.design.shape.family != design.shape.family, std::abs(row.nodes - result.row.nodes));
  };
  for (const Row& row : front) {
    if (dominates(row.point, result.row.point) &&
        (!result.dominator || remoteness(row) < remoteness(*result.dominator)))
      result.dominator = row;
  }
  result.searched = Candidates(scenario).contains(
      {{design.shape.family, design.shape.family->listed(design.shape.arguments)}, design.p}, settings);
  using Standing = Explanation::Standing;
  result.standing = result.dominator ? Standing::dominated
                                     : (result.searched ? Standing::on_front : Standing::not_searched);
  return result;
}

}  // namespace topofront
