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

  /// What no routing can beat, by the hops and the family's cuts.
  Value any_routing_bound(Count p);
  /// When traffic is split evenly over shortest paths.
  Value even_split(Count p);
  /// At least both, and known before the distances are.
  Rational ceiling(Count p);

  // The rest need two hosts. Congestion is that of each two exchanging 1 or, if p leaves them their own
  // numbers of endpoints, the product of those. Rates are not capped at 1.
  Rational uncapped_ceiling(Count p);
  [[nodiscard]] Rational rate_at(const Rational& congestion, Count p) const;
  /// What any_routing_bound() comes from. The hosts must reach each other.
  Rational proved_congestion(bool by_endpoints);

 private:
  [[nodiscard]] bool has_one_host() const { return analysis_.topology().hosts() < 2; }
  Rational known_congestion(bool by_endpoints);
  Rational total_capacity();

  Analysis& analysis_;
  const Capacities& capacities_;
  std::optional<Rational> total_capacity_;
};

}  // namespace topofront
