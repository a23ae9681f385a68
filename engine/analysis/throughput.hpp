// The facet of a wiring's throughput under uniform traffic, with the cheap bounds that let a search skip it.
#pragma once

#include <optional>

#include "engine/analysis/analysis.hpp"
#include "engine/base/value.hpp"

namespace topofront {

/// All values are empty for a network with one host.
class Throughput : public Facet {
 public:
  explicit Throughput(Analysis& analysis) : analysis_(analysis), capacities_(analysis.capacities()) {}

  /// What no routing can beat.
  Value any_routing_bound(Count p);
  /// At least that, and known before the distances are.
  Rational any_routing_ceiling(Count p);
  /// When traffic is split evenly over shortest paths.
  Value even_split(Count p);
  /// At least that, and known before the loads are. It also uses the family's own cut.
  Rational even_split_ceiling(Count p);

 private:
  [[nodiscard]] bool has_one_host() const { return analysis_.topology().hosts() < 2; }
  Rational total_capacity();

  Analysis& analysis_;
  const Capacities& capacities_;
  std::optional<Rational> total_capacity_;
};

}  // namespace topofront
