// Takes one candidate through a scenario's constraints and objectives, cheapest metric first.
// Before each dear stage, optimistic bounds on what is still unknown may reject or prune it.
#pragma once

#include <vector>

#include "search/archive.hpp"
#include "search/scenario.hpp"

namespace topofront {

struct Verdict {
  enum class Kind {
    rejected,  ///< it breaks a constraint
    pruned,    ///< a feasible design dominates it even at its best
    pending,   ///< it needs dear work, which was not allowed
    feasible,
  };
  Kind kind = Kind::feasible;
  size_t constraint = 0;      ///< the one that a rejected candidate breaks
  unsigned stages = 0;        ///< a bit for each Stage in which it had a metric computed
  bool met_empty = false;     ///< a constraint or objective had no value
  Point point;                ///< its scores if feasible, its optimistic scores if pending
  std::vector<Value> values;  ///< of the first tests, as far as it got
};

class Screen {
 public:
  /// With `use_bounds` off, only exact values reject. `archive` may be null, and then nothing is pruned.
  Screen(const Scenario& scenario, bool use_bounds, const Archive* archive);

  Verdict run(Analysis& analysis, Count p, bool allow_dear) const;

  /// The row of a feasible candidate, with the values that are known.
  [[nodiscard]] Row row(const Analysis& analysis, Count p, Verdict verdict,
                        const std::vector<const Metric*>& columns) const;

 private:
  struct Test {
    const Metric* metric;
    const Constraint* constraint;  // may be null
  };

  /// Whether the bounds leave the candidate in the race. Fills in its optimistic point.
  bool survives_bounds(Analysis& analysis, Count p, Verdict& verdict) const;
  void reject(const Test& test, Verdict& verdict) const;

  const Scenario& scenario_;
  bool use_bounds_;
  const Archive* archive_;
  std::vector<Test> tests_;              // by stage
  std::vector<size_t> objective_tests_;  // for each objective, its place in tests_
};

}  // namespace topofront
