// The best cut that halves one wiring's hosts, or its endpoints, with the bounds that let a search skip it.
#pragma once

#include <memory>
#include <optional>

#include "engine/analysis/analysis.hpp"
#include "engine/base/value.hpp"
#include "engine/cuts/partition.hpp"

namespace topofront {

/// Past this many links no graph is built for a cut, and the family's own cut stands.
inline constexpr Count kMaxPartitionLinks = 20'000'000;

/// All values are empty for a network with one host.
class Bisection {
 public:
  /// `endpoints` has those of each host, or is empty to count each host as one.
  Bisection(Analysis& analysis, std::span<const Count> endpoints);

  /// The hosts, or the endpoints, on the smaller side of the cut.
  [[nodiscard]] Count smaller_side() const { return smaller_; }
  /// Those of one side times those of the other.
  [[nodiscard]] Wide pairs_across() const { return Wide{smaller_} * (total_ - smaller_); }

  /// From formulas alone. `most` is always set.
  [[nodiscard]] const CutBounds& formula() const { return formula_; }
  /// The same, with whatever cuts have been found so far.
  [[nodiscard]] const CutBounds& bounds() const { return bounds_; }
  /// Whether best() takes more than formulas.
  [[nodiscard]] bool needs_partition() const;
  /// Tightens bounds() by refining the family's natural cuts a little further, at a fraction of the cost
  /// of best(). False if there was nothing left to do.
  bool sketch();
  /// The best cut found. It is an estimate of the least cut unless formulas show that there is no better.
  Value best();
  /// The sides of that cut, which are not cached; empty if formulas give it.
  const Sides& best_sides();
  /// The best of the formula, the spectrum and the all-to-all link load.
  Value lower();

 private:
  [[nodiscard]] std::string key() const;
  CutProblem problem();
  const Partition& natural_partition(Count passes);
  const Partition& searched_partition();
  Rational prove_lower();
  [[nodiscard]] Rational whole_units(double cut) const;

  Analysis& analysis_;
  const Capacities& capacities_;
  std::span<const Count> endpoints_;
  Count total_;
  Count smaller_;
  CutBounds formula_;
  CutBounds bounds_;
  std::vector<Partition> natural_;
  Count passes_ = 0;  // that those have had
  Partition best_;
  size_t sketches_ = 0;
  bool searched_ = false;
  std::optional<Rational> lower_;
};

/// The facet of a wiring's bisections.
class Cuts : public Facet {
 public:
  static constexpr Method kMethod{"cut", 2};

  explicit Cuts(Analysis& analysis) : analysis_(analysis), of_hosts_(analysis, {}) {}

  Bisection& of_hosts() { return of_hosts_; }
  /// The cut that halves the endpoints as nearly as whole switches allow: the same, unless hosts differ.
  Bisection& of_endpoints(Count p);
  /// The endpoints on the smaller side of that.
  Wide smaller_side(Count p);

 private:
  Analysis& analysis_;
  Bisection of_hosts_;
  std::unique_ptr<Bisection> of_endpoints_;
};

}  // namespace topofront
