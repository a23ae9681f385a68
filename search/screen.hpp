// Takes one candidate through a scenario's constraints and objectives, cheapest metric first.
// Before each costly stage, optimistic bounds on what is still unknown may reject or prune it. The same
// bounds judge a run of values of p at once, or a whole range of designs.
#pragma once

#include <functional>
#include <vector>

#include "search/row.hpp"
#include "search/scenario/sections.hpp"
#include "search/stage_work.hpp"

namespace topofront {

struct Verdict {
  enum class Kind {
    outside,   ///< a range that the limits on size and ports leave no candidate
    rejected,  ///< it breaks a constraint
    pruned,    ///< a feasible design dominates it even at its best
    pending,   ///< bounds alone do not settle it
    feasible,
  };
  Kind kind = Kind::feasible;
  /// The one that a rejected candidate breaks; none if it is rejected because no parts can build it.
  std::optional<size_t> constraint;
  unsigned stages = 0;     ///< a bit for each Stage in which it had a metric computed
  bool met_empty = false;  ///< a constraint or objective had no value
  Point point;             ///< its scores if feasible, its optimistic scores if pending
  /// The estimate that a rejected candidate fails by, if the true figure may pass and so do all others. The
  /// point then holds its scores.
  std::optional<Value> doubt;
  std::vector<Value> values;  ///< of the first tests, as far as it got; empty where a floor was assured
};

class Screen {
 public:
  /// Asked before each costly step, with the size that it is for and the candidate's optimistic scores. False
  /// leaves it pending.
  using Gate = std::function<bool(Step, const Cluster&, const Point&)>;

  /// With `use_bounds` off, only exact values reject. `beaten` may be null, and then nothing is pruned.
  /// The settings must be the scenario's.
  Screen(const Scenario& scenario, const Settings& settings, bool use_bounds, Beaten beaten);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  [[nodiscard]] Verdict run(const Cluster& cluster, const Gate& gate) const;
  /// By bounds alone, for its p and all up to `last_p`. None of them may leave the hosts uneven.
  [[nodiscard]] Verdict judge(const Cluster& cluster, Count last_p) const;
  [[nodiscard]] Verdict judge(const RangeBounds& range, const Section& section,
                              const Capacities& capacities) const;

  /// The least factor by which its bounds clear a min on a costly metric; infinite if there is none.
  [[nodiscard]] double headroom(const Cluster& cluster) const;

  [[nodiscard]] bool uses_bounds() const { return use_bounds_; }
  [[nodiscard]] bool prunes() const { return beaten_ != nullptr; }
  [[nodiscard]] bool is_beaten(const Point& point) const { return prunes() && beaten_(point); }
  /// Scores that no design can beat.
  [[nodiscard]] Point best_hope() const { return Point(objective_tests_.size(), Score::unbeaten()); }
  /// Whether a higher p is better in the first objective that depends on it.
  [[nodiscard]] bool favours_high_p() const;
  /// Of the constraints and objectives.
  [[nodiscard]] const StageWork& work() const { return work_; }

  /// The row of a feasible candidate, with the values that are known.
  [[nodiscard]] Row row(const Cluster& cluster, Verdict verdict,
                        const std::vector<const Metric*>& columns) const;

 private:
  struct Test {
    const Metric* metric;
    const Check* check = nullptr;
    bool asks_for_parts = false;  // the metric is cost, and a design without one cannot be built

    [[nodiscard]] Size size() const { return check == nullptr ? Size::installed : check->size; }
    [[nodiscard]] bool can_reject() const { return check != nullptr || asks_for_parts; }
    [[nodiscard]] bool may_pass(const Bounds& bounds) const {
      return asks_for_parts ? !bounds.is_empty : check->constraint.may_hold(bounds);
    }
    [[nodiscard]] bool passes(const Value& value) const {
      return asks_for_parts ? value.number.has_value() : check->constraint.holds(value);
    }
  };

  /// Whether the bounds on the tests that have no value yet leave it in the race. Fills in its point.
  template <typename BoundsOf>
  bool survives(const BoundsOf& bounds_of, Verdict& verdict) const;
  bool survives_bounds(const Cluster& cluster, Verdict& verdict) const;
  /// Whether the candidate may go on to the costly work that the metric's value takes.
  bool clears(const Test& test, const Cluster& cluster, const Gate& gate, Verdict& verdict) const;
  /// Whether it is a floor that holds without the value, and nothing else needs that.
  [[nodiscard]] bool is_assured(const Test& test, const Cluster& tested) const;
  /// As run(), but an estimate passes a min that the true figure may meet. `doubted` is the first such test.
  Verdict run_granting(const Cluster& cluster, const Gate& gate, const Test*& doubted) const;
  void reject(const Test& test, Verdict& verdict) const;

  const Scenario& scenario_;
  const Settings& settings_;
  std::vector<Check> checks_;
  Parameter p_ = endpoints_parameter();
  bool use_bounds_;
  Beaten beaten_;
  std::vector<Test> tests_;              // by stage
  std::vector<size_t> objective_tests_;  // for each objective, its place in tests_
  StageWork work_;
  bool sketches_paths_ = false;
};

}  // namespace topofront
