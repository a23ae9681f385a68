#include "search/diagnosis/explain.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/analysis/bills.hpp"
#include "search/candidates.hpp"

namespace topofront {
namespace {

/// Once the design has surely broken a rule of an earlier stage, only values that take no work are checked.
void check_stage(const Scenario& scenario, Stage stage, Analysis& analysis, Explanation& result) {
  const bool has_failed = std::ranges::any_of(result.broken, [&](const Breach& breach) {
    return !breach.constraint || !breach.constraint->is_left_open(result.value(result.row, breach.metric));
  });
  const Count p = result.row.design.p;
  const auto value_of = [&](const Metric* metric) -> const Value* {
    if (metric->stage != stage || (has_failed && !metric->is_immediate(analysis))) return nullptr;
    const size_t column =
        std::find(result.columns.begin(), result.columns.end(), metric) - result.columns.begin();
    return &result.row.values[column].emplace(metric->evaluate(analysis, p));
  };
  const Metric* cost = &buildable_test();
  if (const Value* value = scenario.must_be_buildable ? value_of(cost) : nullptr;
      value != nullptr && !value->number)
    result.broken.push_back({cost, {}, analysis.facet<Bills>().bill(p).obstacle});
  for (const Constraint& constraint : scenario.constraints) {
    if (const Value* value = value_of(constraint.metric); value != nullptr && !constraint.holds(*value))
      result.broken.push_back({constraint.metric, constraint});
  }
}

}  // namespace

const Value& Explanation::value(const Row& of, const Metric* metric) const {
  return *of.values[std::find(columns.begin(), columns.end(), metric) - columns.begin()];
}

Explanation explain(const Scenario& scenario, const Design& design, const Settings& settings,
                    const SearchOptions& options) {
  Explanation result;
  for (const Metric* metric : scenario.tested_metrics()) {
    if (std::ranges::count(result.columns, metric) == 0) result.columns.push_back(metric);
  }
  result.row = {.design = design, .values = std::vector<std::optional<Value>>(result.columns.size())};
  {
    const Settings modelled = scenario.settings(settings);
    Analysis analysis(design.shape, modelled);
    // Stage by stage, so that a design that is far too large is turned away before any costly work.
    for (size_t stage = 0; stage < kStages; ++stage)
      check_stage(scenario, static_cast<Stage>(stage), analysis, result);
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
  result.row.on_front = result.standing == Standing::on_front;
  return result;
}

}  // namespace topofront
