// Bisection and throughput of one wiring, each with the cheap bounds that let a search skip it.
// Designs that differ only in p share all of the work.
#pragma once

#include <array>
#include <optional>

#include "engine/capacity.hpp"
#include "engine/partition.hpp"
#include "engine/value.hpp"

namespace topofront {

class Analysis;

/// Past this many links no graph is built for a cut, and the family's own cut stands.
inline constexpr Count kMaxPartitionLinks = 20'000'000;

/// All values are empty for a network with one host.
class Bandwidth {
 public:
  explicit Bandwidth(Analysis& analysis);

  /// From formulas, and from whatever cuts have been found so far. `most` is always set.
  [[nodiscard]] const CutBounds& cut_bounds() const { return bounds_; }
  /// Tightens cut_bounds() with the family's natural cuts, at a fraction of the cost of bisection().
  void try_natural_cuts();
  /// The best cut found. It is marked as estimated unless formulas show that there is no better.
  Value bisection();
  /// The best of the formula, the spectrum and the all-to-all link load.
  Value bisection_lower();

  /// Before the distances are known, an upper bound on throughput_bound().
  Rational throughput_ceiling(Count p);
  Value throughput_bound(Count p);
  /// At least what throughput() will be. It also uses the family's own cut.
  Rational even_split_ceiling(Count p);
  Value throughput(Count p);

 private:
  struct Busiest {
    Rational load;  // over its capacity
    bool sampled;
  };

  [[nodiscard]] bool has_one_host() const;
  [[nodiscard]] bool needs_partition() const;
  const Partition& natural_partition();
  Rational prove_lower();
  Rational total_capacity();
  const Busiest& busiest(bool by_endpoints);
  [[nodiscard]] Rational whole_units(double cut) const;

  Analysis& analysis_;
  Capacities capacities_;
  CutBounds formula_;
  CutBounds bounds_;
  std::optional<Partition> partition_;
  bool tried_natural_ = false;
  bool searched_ = false;
  std::optional<Rational> lower_;
  std::optional<Rational> total_capacity_;
  std::array<std::optional<Busiest>, 2> busiest_;
};

}  // namespace topofront
