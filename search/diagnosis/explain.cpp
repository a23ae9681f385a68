#include "search/diagnosis/explain.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/analysis/bills.hpp"
#include "search/candidates.hpp"

namespace topofront {
namespace {

/// Once the design has surely broken a rule of an earlier stage, only values that take no work are checked.
void check_stage(const Scenario& scenario, Stage stage, const Cluster& cluster, Explanation& result) {
  const bool has_failed = std::ranges::any_of(result.broken, [&](const Breach& breach) {
    return !breach.constraint || !breach.constraint->is_left_open(breach.value);
  });
  const auto value_of = [&](const Metric* metric, Size size) -> std::optional<Value> {
    const Cluster tested = sized(cluster, size);
    if (metric->stage != stage || (has_failed && !metric->is_immediate(tested))) return {};
    if (size != Size::installed) return metric->evaluate(tested);
    return result.row.values[std::ranges::find(result.columns, metric) - result.columns.begin()] =
               metric->evaluate(tested);
  };
  const Metric* cost = &buildable_test();
  if (const auto value = scenario.must_be_buildable ? value_of(cost, Size::installed) : std::nullopt;
      value && !value->number)
    result.broken.push_back({cost, {}, bill_of(cluster).obstacle});
  for (const auto& [constraint, index, size] : scenario.checks()) {
    const bool is_told = !result.broken.empty() && result.broken.back().metric == constraint.metric &&
                         result.broken.back().constraint;
    if (const auto value = value_of(constraint.metric, size); value && !constraint.holds(*value) && !is_told)
      result.broken.push_back({constraint.metric, constraint, "", *value,
                               sized(cluster, size).key() == cluster.key() ? Size::installed : size});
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
    if (const std::string why = rails_objection(scenario.model.hardware, design.copies.rails); !why.empty())
      throw InputError(design.name() + ": " + why);
    const Cluster cluster(analysis, design.p, design.copies);
    // Stage by stage, so that a design that is far too large is turned away before any costly work.
    for (size_t stage = 0; stage < kStages; ++stage)
      check_stage(scenario, static_cast<Stage>(stage), cluster, result);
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
  Scenario with_twins = scenario;  // a design that is left to another family is searched all the same
  for (Searched& selection : with_twins.selections) selection.twin.reset();
  result.searched = Candidates(with_twins)
                        .contains({{design.shape.family, design.shape.family->listed(design.shape.arguments)},
                                   design.p,
                                   design.default_p,
                                   design.copies},
                                  settings);
  using Standing = Explanation::Standing;
  result.standing = result.dominator ? Standing::dominated
                                     : (result.searched ? Standing::on_front : Standing::not_searched);
  result.row.on_front = result.standing == Standing::on_front;
  return result;
}

}  // namespace topofront
