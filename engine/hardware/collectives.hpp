// What collective operations achieve on a fabric and its scale-up domains, in Gb/s. Both formulas count
// bandwidth alone, and neither falls as the fabric's throughput rises.
#pragma once

#include <optional>

#include "engine/hardware/hardware.hpp"

namespace topofront {

/// The hardware must have endpoint_gbps. A result is empty if nothing limits it: there is only one domain,
/// and its rate is not given.
struct Collectives {
  const Hardware& hardware;
  Rational endpoints;  ///< in all rails
  Count rails;

  /// Whether any traffic leaves its domain.
  [[nodiscard]] bool uses_fabric() const { return endpoints > hardware.domain(); }

  /// What each endpoint sends, if the fabric carries that share of its rate under uniform traffic.
  [[nodiscard]] std::optional<Rational> alltoall(const Rational& throughput) const;

  /// The share of its rate that each ring gets, if hosts of at most p endpoints may send that share of theirs
  /// in any pattern. Only one endpoint of each ring sends out of a host.
  [[nodiscard]] Rational ring_share(const Rational& guarantee, Count p) const;
  /// Bus bandwidth, as nccl-tests defines it, if the rings between domains get that share.
  [[nodiscard]] std::optional<Rational> allreduce(const Rational& share) const;
};

}  // namespace topofront
