#include "search/screen.hpp"

#include <algorithm>
#include <limits>

#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

Bounds bounds_at(const Metric& metric, Analysis& analysis, Count p) {
  if (metric.bound != nullptr) return metric.bound(analysis, p);
  if (metric.stage != Stage::counts) return {};
  const std::optional<Rational> value = metric.evaluate(analysis, p).number;
  return {value, value};
}

Bounds bounds_over(const Metric& metric, Analysis& analysis, const Interval& p) {
  if (metric.trend == Trend::steady || p.min == p.max) return bounds_at(metric, analysis, p.min);
  if (metric.trend == Trend::unknown) return {};
  const bool rises = metric.trend == Trend::rises;
  Bounds bounds = bounds_at(metric, analysis, p.min);
  std::optional<Rational>& far_end = rises ? bounds.most : bounds.least;
  if (far_end && (rises || *far_end > 0)) {
    const Bounds last = bounds_at(metric, analysis, p.max);
    far_end = rises ? last.most : last.least;
  }
  return bounds;
}

}  // namespace

Screen::Screen(const Scenario& scenario, const Settings& settings, bool use_bounds, Beaten beaten)
    : scenario_(scenario),
      settings_(settings),
      envelope_(scenario.envelope()),
      use_bounds_(use_bounds),
      beaten_(std::move(beaten)),
      work_(scenario.tested_metrics()) {
  const auto place_of = [&](const Metric* metric) {
    return static_cast<size_t>(
        std::find_if(tests_.begin(), tests_.end(), [&](const Test& test) { return test.metric == metric; }) -
        tests_.begin());
  };
  // It goes first, so that the summary blames the missing part, rather than a bound on cost or power.
  if (scenario.must_be_buildable) tests_.push_back({.metric = &buildable_test(), .asks_for_parts = true});
  for (const Constraint& constraint : scenario.constraints)
    tests_.push_back({constraint.metric, &constraint});
  for (const Objective& objective : scenario.objectives) {
    if (place_of(objective.metric) == tests_.size()) tests_.push_back({objective.metric});
  }
  std::stable_sort(tests_.begin(), tests_.end(),
                   [](const Test& a, const Test& b) { return a.metric->stage < b.metric->stage; });
  for (const Objective& objective : scenario.objectives)
    objective_tests_.push_back(place_of(objective.metric));
  sketches_paths_ = std::ranges::any_of(tests_, [](const Test& test) {
    return test.metric->stage == Stage::distances && test.metric->sketch != nullptr;
  });
}

bool Screen::favours_high_p() const {
  for (const auto& [metric, maximize] : scenario_.objectives) {
    if (metric->trend != Trend::steady) return maximize == (metric->trend == Trend::rises);
  }
  return false;
}

void Screen::reject(const Test& test, Verdict& verdict) const {
  verdict.kind = Verdict::Kind::rejected;
  if (test.constraint != nullptr) verdict.constraint = test.constraint - scenario_.constraints.data();
}

template <typename BoundsOf>
bool Screen::survives(const BoundsOf& bounds_of, Verdict& verdict) const {
  const size_t known = verdict.values.size();
  for (size_t i = known; i < tests_.size(); ++i) {
    if (!tests_[i].can_reject() || tests_[i].may_pass(bounds_of(*tests_[i].metric))) continue;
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
    const Bounds bounds = bounds_of(*tests_[test].metric);
    const std::optional<Rational>& best = maximize ? bounds.most : bounds.least;
    verdict.point.push_back(best ? Score({best}, maximize) : Score::unbeaten());
  }
  if (known == tests_.size() || !is_beaten(verdict.point)) return true;
  verdict.kind = Verdict::Kind::pruned;
  return false;
}

bool Screen::survives_bounds(Analysis& analysis, Count p, Verdict& verdict) const {
  return survives([&](const Metric& metric) { return bounds_at(metric, analysis, p); }, verdict);
}

bool Screen::clears(const Metric& metric, Analysis& analysis, Count p, const Gate& gate,
                    Verdict& verdict) const {
  const auto admits = [&](Step step) {
    if (!gate(step, verdict.point)) verdict.kind = Verdict::Kind::pending;
    return verdict.kind != Verdict::Kind::pending;
  };
  if (!use_bounds_) return admits({metric.stage});
  if (!survives_bounds(analysis, p, verdict)) return false;
  // A first sketch of the distances costs less than a bill.
  if (sketches_paths_ && !analysis.has_sketched_paths() && analysis.can_sketch_paths()) {
    if (!admits({Stage::distances, true})) return false;
    analysis.sketch_paths();
    if (!survives_bounds(analysis, p, verdict)) return false;
  }
  if (metric.sketch != nullptr && !admits({metric.stage, true})) return false;
  while (metric.sketch != nullptr && metric.sketch(analysis, p)) {
    if (!survives_bounds(analysis, p, verdict)) return false;
  }
  return admits({metric.stage});
}

Verdict Screen::judge(Analysis& analysis, const Interval& p) const {
  Verdict verdict{.kind = Verdict::Kind::pending};
  survives([&](const Metric& metric) { return bounds_over(metric, analysis, p); }, verdict);
  return verdict;
}

Verdict Screen::judge(const RangeBounds& range, const Selection& selection,
                      const Capacities& capacities) const {
  Interval p = range.default_p;
  if (selection.p.is_set())
    p = {std::max(range.p.min, selection.p.next(p_, 1)), std::min(range.p.max, selection.p.last(p_))};
  const Interval fitting = fitting_p(envelope_, range.hosts, range.host_degree);
  p = {std::max(p.min, fitting.min), std::min({p.max, fitting.max, kMaxNodes})};
  if (p.min > p.max || envelope_.endpoints.min > envelope_.endpoints.max)
    return {.kind = Verdict::Kind::outside};

  const auto view = [&](const Interval& values) {
    return RangeView(range, values, envelope_, capacities, *settings_.bill_bounds);
  };
  // Each min on bandwidth caps p. If it leaves none, the bounds at the lowest p will say so.
  for (const auto& [metric, constraint, asks_for_parts] : tests_) {
    if (constraint == nullptr || metric->trend != Trend::falls || metric->range_bound == nullptr) continue;
    for (Count good = p.min; good < p.max;) {
      const Count trial = p.max - (p.max - good) / 2;
      if (constraint->may_hold(metric->range_bound(view({trial, p.max})))) {
        good = trial;
      } else {
        p.max = trial - 1;
      }
    }
  }
  const RangeView left = view(p);
  Verdict verdict{.kind = Verdict::Kind::pending};
  survives(
      [&](const Metric& metric) {
        return metric.range_bound == nullptr ? Bounds{} : metric.range_bound(left);
      },
      verdict);
  return verdict;
}

double Screen::headroom(Analysis& analysis, Count p) const {
  double least = std::numeric_limits<double>::infinity();
  for (const auto& [metric, constraint, asks_for_parts] : tests_) {
    if (constraint == nullptr || metric->stage < Stage::cuts || constraint->min.value_or(0) == 0) continue;
    if (const auto most = bounds_at(*metric, analysis, p).most)
      least = std::min(least, most->to_double() / constraint->min->to_double());
  }
  return least;
}

/// A doubt takes the rest of the tests, as bounds in their place would depend on what else was computed.
Verdict Screen::run(Analysis& analysis, Count p, const Gate& gate) const {
  const Test* doubted = nullptr;
  Verdict verdict = run_granting(analysis, p, gate, doubted);
  if (doubted == nullptr || verdict.kind == Verdict::Kind::pending) return verdict;
  if (verdict.kind == Verdict::Kind::feasible) verdict.doubt = verdict.values[doubted - tests_.data()];
  reject(*doubted, verdict);
  return verdict;
}

Verdict Screen::run_granting(Analysis& analysis, Count p, const Gate& gate, const Test*& doubted) const {
  Verdict verdict;
  verdict.stages = 1;
  unsigned cleared = 0;  // a bit for each stage whose costly work it has been let into
  for (const Test& test : tests_) {
    const unsigned stage = 1U << static_cast<unsigned>(test.metric->stage);
    if ((cleared & stage) == 0 && !test.metric->is_immediate(analysis)) {
      if (!clears(*test.metric, analysis, p, gate, verdict)) return verdict;
      cleared |= stage;
    }
    verdict.stages |= stage;
    Value value = test.metric->evaluate(analysis, p);
    verdict.met_empty = verdict.met_empty || (!value.number && !test.asks_for_parts);
    if (test.can_reject() && !test.passes(value)) {
      if (test.constraint == nullptr || !test.constraint->is_left_open(value)) {
        reject(test, verdict);
        return verdict;
      }
      if (doubted == nullptr) doubted = &test;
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
