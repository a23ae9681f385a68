#include "search/screen.hpp"

#include <algorithm>
#include <limits>

#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

Bounds bounds_over(const Metric& metric, const Cluster& first, const Cluster& last) {
  if (first.whole_p() == last.whole_p()) return metric.bounds(first);
  // Which switches stand changes with p.
  if (metric.trend == Trend::unknown || last.is_partial()) return {};
  if (metric.trend == Trend::steady) return metric.bounds(first);
  const bool rises = metric.trend == Trend::rises;
  Bounds bounds = metric.bounds(first);
  std::optional<Rational>& far_end = rises ? bounds.most : bounds.least;
  if (far_end && (rises || *far_end > 0)) {
    const Bounds at_last = metric.bounds(last);
    far_end = rises ? at_last.most : at_last.least;
  }
  return bounds;
}

}  // namespace

Screen::Screen(const Scenario& scenario, const Settings& settings, bool use_bounds, Beaten beaten)
    : scenario_(scenario),
      settings_(settings),
      checks_(scenario.checks()),
      use_bounds_(use_bounds),
      beaten_(std::move(beaten)),
      work_(scenario.tested_metrics(), scenario.model.hardware.populate.has_value()) {
  const auto place_of = [&](const Metric* metric) {
    return static_cast<size_t>(std::find_if(tests_.begin(), tests_.end(),
                                            [&](const Test& test) {
                                              return test.metric == metric && test.size() == Size::installed;
                                            }) -
                               tests_.begin());
  };
  // It goes first, so that the summary blames the missing part, rather than a bound on cost or power.
  if (scenario.must_be_buildable) tests_.push_back({.metric = &buildable_test(), .asks_for_parts = true});
  for (const Check& check : checks_) tests_.push_back({check.constraint.metric, &check});
  for (const Objective& objective : scenario.objectives) {
    if (place_of(objective.metric) == tests_.size()) tests_.push_back({objective.metric});
  }
  std::stable_sort(tests_.begin(), tests_.end(), [](const Test& a, const Test& b) {
    return std::pair(a.metric->stage, a.size()) < std::pair(b.metric->stage, b.size());
  });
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
  if (test.check != nullptr) verdict.constraint = test.check->index;
}

template <typename BoundsOf>
bool Screen::survives(const BoundsOf& bounds_of, Verdict& verdict) const {
  const size_t known = verdict.values.size();
  for (size_t i = known; i < tests_.size(); ++i) {
    if (!tests_[i].can_reject() || tests_[i].may_pass(bounds_of(tests_[i]))) continue;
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
  if (known == tests_.size() || !is_beaten(verdict.point)) return true;
  verdict.kind = Verdict::Kind::pruned;
  return false;
}

bool Screen::survives_bounds(const Cluster& cluster, Verdict& verdict) const {
  return survives([&](const Test& test) { return test.metric->bounds(sized(cluster, test.size())); },
                  verdict);
}

bool Screen::clears(const Test& test, const Cluster& cluster, const Gate& gate, Verdict& verdict) const {
  const Metric& metric = *test.metric;
  const Cluster tested = sized(cluster, test.size());
  const auto admits = [&](Step step) {
    if (!gate(step, tested, verdict.point)) verdict.kind = Verdict::Kind::pending;
    return verdict.kind != Verdict::Kind::pending;
  };
  if (!use_bounds_) return admits({metric.stage});
  if (!survives_bounds(cluster, verdict)) return false;
  // A first sketch of the distances costs less than a bill.
  if (Analysis& whole = cluster.whole();
      sketches_paths_ && !whole.has_sketched_paths() && whole.can_sketch_paths()) {
    if (!admits({Stage::distances, true})) return false;
    whole.sketch_paths();
    if (!survives_bounds(cluster, verdict)) return false;
  }
  if (metric.sketch != nullptr && !admits({metric.stage, true})) return false;
  while (metric.sketch != nullptr && metric.sketch(tested)) {
    if (!survives_bounds(cluster, verdict)) return false;
  }
  return admits({metric.stage});
}

Verdict Screen::judge(const Cluster& cluster, Count last_p) const {
  const Cluster last(cluster.whole(), last_p, cluster.copies());
  Verdict verdict{.kind = Verdict::Kind::pending};
  survives(
      [&](const Test& test) {
        return bounds_over(*test.metric, sized(cluster, test.size()), sized(last, test.size()));
      },
      verdict);
  return verdict;
}

Verdict Screen::judge(const RangeBounds& range, const Section& section, const Capacities& capacities) const {
  const Selection& selection = scenario_.selections[section.selection];
  const Envelope& envelope = section.envelope;
  Interval p = range.default_p;
  if (selection.p.is_set())
    p = {std::max(range.p.min, selection.p.next(p_, 1)), std::min(range.p.max, selection.p.last(p_))};
  const Interval fitting = fitting_p(envelope, range.hosts, range.host_degree);
  p = {std::max(p.min, fitting.min), std::min({p.max, fitting.max, kMaxNodes})};
  if (p.min > p.max || envelope.endpoints.min > envelope.endpoints.max)
    return {.kind = Verdict::Kind::outside};

  RangeLimits as_whole = section;
  as_whole.installed.reset();
  const BillBounds& bills = *settings_.bill_bounds_for(section.copies);
  const auto view = [&](const Interval& values, const RangeLimits& limits) {
    return RangeView(range, values, limits, scenario_.model.hardware, capacities, bills);
  };
  const auto is_whole = [&](const Test& test) { return !section.installed || test.size() == Size::whole; };
  // Each min on bandwidth caps p. If it leaves none, the bounds at the lowest p will say so.
  for (const Test& test : tests_) {
    const Metric& metric = *test.metric;
    if (test.check == nullptr || metric.trend != Trend::falls || metric.range_bound == nullptr ||
        !is_whole(test))
      continue;
    for (Count good = p.min; good < p.max;) {
      const Count trial = p.max - (p.max - good) / 2;
      if (test.may_pass(metric.range_bound(view({trial, p.max}, as_whole)))) {
        good = trial;
      } else {
        p.max = trial - 1;
      }
    }
  }
  const RangeView whole = view(p, as_whole);
  const RangeView installed = view(p, section);
  Verdict verdict{.kind = Verdict::Kind::pending};
  survives(
      [&](const Test& test) {
        const Metric& metric = *test.metric;
        const bool is_bounded = is_whole(test) || (test.size() == Size::installed && metric.bounds_any_part);
        return metric.range_bound == nullptr || !is_bounded
                   ? Bounds{}
                   : metric.range_bound(is_whole(test) ? whole : installed);
      },
      verdict);
  return verdict;
}

double Screen::headroom(const Cluster& cluster) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Check& check : checks_) {
    const auto& [metric, min, max] = check.constraint;
    if (metric->stage < Stage::cuts || min.value_or(0) == 0) continue;
    if (const auto most = metric->bounds(sized(cluster, check.size)).most)
      least = std::min(least, most->to_double() / min->to_double());
  }
  return least;
}

/// A doubt takes the rest of the tests, as bounds in their place would depend on what else was computed.
Verdict Screen::run(const Cluster& cluster, const Gate& gate) const {
  const Test* doubted = nullptr;
  Verdict verdict = run_granting(cluster, gate, doubted);
  if (doubted == nullptr || verdict.kind == Verdict::Kind::pending) return verdict;
  if (verdict.kind == Verdict::Kind::feasible) verdict.doubt = verdict.values[doubted - tests_.data()];
  reject(*doubted, verdict);
  return verdict;
}

bool Screen::is_assured(const Test& test, const Cluster& tested) const {
  return use_bounds_ && tested.is_partial() && test.metric->assured != nullptr && test.check != nullptr &&
         !test.check->constraint.max && std::ranges::count(objective_tests_, &test - tests_.data()) == 0 &&
         test.passes({test.metric->assured(tested)});
}

Verdict Screen::run_granting(const Cluster& cluster, const Gate& gate, const Test*& doubted) const {
  Verdict verdict;
  verdict.stages = 1;
  std::array<unsigned, 3>
      cleared{};  // for each size, a bit for each stage whose costly work it has been let into
  for (const Test& test : tests_) {
    const Cluster tested = sized(cluster, test.size());
    if (is_assured(test, tested)) {
      verdict.values.emplace_back();
      continue;
    }
    const unsigned stage = 1U << static_cast<unsigned>(test.metric->stage);
    if (unsigned& own = cleared[static_cast<size_t>(test.size())];
        (own & stage) == 0 && !test.metric->is_immediate(tested)) {
      if (!clears(test, cluster, gate, verdict)) return verdict;
      own |= stage;
    }
    verdict.stages |= stage;
    Value value = test.metric->evaluate(tested);
    verdict.met_empty = verdict.met_empty || (!value.number && !test.asks_for_parts);
    if (test.can_reject() && !test.passes(value)) {
      if (test.check == nullptr || !test.check->constraint.is_left_open(value)) {
        reject(test, verdict);
        return verdict;
      }
      if (doubted == nullptr) doubted = &test;
    }
    verdict.values.reserve(tests_.size());
    verdict.values.push_back(std::move(value));
  }
  survives_bounds(cluster, verdict);  // nothing is unknown, so this only fills in the point
  return verdict;
}

Row Screen::row(const Cluster& cluster, Verdict verdict, const std::vector<const Metric*>& columns) const {
  Row row{cluster.design(), cluster.nodes().floor(), std::vector<std::optional<Value>>(columns.size()),
          std::move(verdict.point)};
  for (size_t i = 0; i < tests_.size(); ++i) {
    const auto column = std::find(columns.begin(), columns.end(), tests_[i].metric);
    const bool has_value = verdict.values[i].number || tests_[i].check == nullptr;
    if (column != columns.end() && tests_[i].size() == Size::installed && has_value)
      row.values[column - columns.begin()] = std::move(verdict.values[i]);
  }
  return row;
}

}  // namespace topofront
