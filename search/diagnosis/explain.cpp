#include "search/diagnosis/explain.hpp"

#include <algorithm>
#include <cstdlib>

#include "search/candidates.hpp"

namespace topofront {

const Value& Explanation::value(const Row& of, const Metric* metric) const {
  return *of.values[column_of(columns, metric)];
}

Explanation explain(const Scenario& scenario, const Design& design, const Settings& settings,
                    const SearchOptions& options) {
  Explanation result;
  for (const Metric* metric : scenario.tested_metrics()) {
    if (std::ranges::count(result.columns, metric) == 0) result.columns.push_back(metric);
  }
  result.row = {.design = design};
  {
    const Settings modelled = scenario.settings(settings);
    Analysis analysis(design.shape, modelled);
    if (const std::string why = rails_objection(scenario.model.hardware, design.copies.rails); !why.empty())
      throw InputError(design.name() + ": " + why);
    const Cluster cluster(analysis, design.p, design.copies);
    find_breaches(scenario, cluster, result.columns, true, result);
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
