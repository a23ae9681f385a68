// What collective operations achieve on a fabric and its scale-up domains, in Gb/s. Both formulas count
// bandwidth alone, and neither falls as the fabric's throughput rises.
#pragma once

#include <optional>

#include "engine/hardware/endpoint_order.hpp"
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

  /// The share of its rate that each ring among a rail's first `count` endpoints gets, if each host may send
  /// the share `guarantee` of its endpoints' rates in any pattern. Only some of them send out of the host.
  [[nodiscard]] Rational ring_share(const Rational& guarantee, const EndpointOrder& order, Count count) const;
  /// At least that, for any full network whose hosts have at most p endpoints.
  [[nodiscard]] Rational most_ring_share(const Rational& guarantee, Count p) const;
  /// Bus bandwidth, as nccl-tests defines it, if the rings between domains get that share.
  [[nodiscard]] std::optional<Rational> allreduce(const Rational& share) const;
};

}  // namespace topofront
