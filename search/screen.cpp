#include "search/screen.hpp"

#include <algorithm>

namespace topofront {

Screen::Screen(const Scenario& scenario, bool use_bounds, const Archive* archive)
    : scenario_(scenario), use_bounds_(use_bounds), archive_(archive) {
  const auto place_of = [&](const Metric* metric) {
    return static_cast<size_t>(
        std::find_if(tests_.begin(), tests_.end(), [&](const Test& test) { return test.metric == metric; }) -
        tests_.begin());
  };
  for (const Constraint& constraint : scenario.constraints)
    tests_.push_back({constraint.metric, &constraint});
  for (const Objective& objective : scenario.objectives) {
    if (place_of(objective.metric) == tests_.size()) tests_.push_back({objective.metric, nullptr});
  }
  std::stable_sort(tests_.begin(), tests_.end(),
                   [](const Test& a, const Test& b) { return a.metric->stage < b.metric->stage; });
  for (const Objective& objective : scenario.objectives)
    objective_tests_.push_back(place_of(objective.metric));
}

void Screen::reject(const Test& test, Verdict& verdict) const {
  verdict.kind = Verdict::Kind::rejected;
  verdict.constraint = test.constraint - scenario_.constraints.data();
}

bool Screen::survives_bounds(Analysis& analysis, Count p, Verdict& verdict) const {
  const size_t known = verdict.values.size();
  const auto bounds_of = [&](const Test& test) {
    return test.metric->bound == nullptr ? Bounds{} : test.metric->bound(analysis, p);
  };
  for (size_t i = known; i < tests_.size(); ++i) {
    if (tests_[i].constraint == nullptr || tests_[i].constraint->may_hold(bounds_of(tests_[i]))) continue;
    reject(tests_[i], verdict);
    return false;
  }
  verdict.point.clear();
  verdict.point.reserve(objective_tests_.size());
  for (size_t i = 0; i < objective_tests_.size(); ++i) {
    const size_t test = objective_tests_[i];
    const bool maximize = scenario_.objectives[i].maximize;
    if (test < known) {
      verdict.point.emplace_back(verdict.values[test], maximize);
      continue;
    }
    const Bounds bounds = bounds_of(tests_[test]);
    const std::optional<Rational>& best = maximize ? bounds.most : bounds.least;
    verdict.point.push_back(best ? Score({best}, maximize) : Score::unbeaten());
  }
  if (known == tests_.size() || archive_ == nullptr || !archive_->dominated(verdict.point)) return true;
  verdict.kind = Verdict::Kind::pruned;
  return false;
}

Verdict Screen::run(Analysis& analysis, Count p, bool allow_dear) const {
  Verdict verdict;
  verdict.stages = 1;
  for (const Test& test : tests_) {
    const unsigned stage = 1U << static_cast<unsigned>(test.metric->stage);
    if ((verdict.stages & stage) == 0 && use_bounds_ && !is_immediate(test.metric->stage, analysis)) {
      if (!survives_bounds(analysis, p, verdict)) return verdict;
      if (!allow_dear) {
        verdict.kind = Verdict::Kind::pending;
        return verdict;
      }
    }
    while (use_bounds_ && test.metric->sketch != nullptr && test.metric->sketch(analysis, p)) {
      if (!survives_bounds(analysis, p, verdict)) return verdict;
    }
    verdict.stages |= stage;
    Value value = test.metric->evaluate(analysis, p);
    verdict.met_empty = verdict.met_empty || (!value.number && test.metric->name != "cost");
    if (test.constraint != nullptr && !test.constraint->holds(value)) {
      reject(test, verdict);
      return verdict;
    }
    verdict.values.reserve(tests_.size());
    verdict.values.push_back(std::move(value));
  }
  survives_bounds(analysis, p, verdict);  // nothing is unknown, so this only fills in the point
  return verdict;
}

Row Screen::row(const Analysis& analysis, Count p, Verdict verdict,
                const std::vector<const Metric*>& columns) const {
  Row row{analysis.design(p), analysis.topology().nodes(), std::vector<std::optional<Value>>(columns.size()),
          std::move(verdict.point)};
  for (size_t i = 0; i < tests_.size(); ++i) {
    const auto column = std::find(columns.begin(), columns.end(), tests_[i].metric);
    if (column != columns.end()) row.values[column - columns.begin()] = std::move(verdict.values[i]);
  }
  return row;
}

}  // namespace topofront
