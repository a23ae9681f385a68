// What a search's limits leave to the designs of a range, for the families' bounds.
#pragma once

#include <algorithm>

#include "engine/plugin/rational.hpp"
#include "engine/plugin/space.hpp"

namespace topofront {

/// Space::admits() takes no design with more.
inline Count most_hosts(const Space& space) {
  return std::min(space.envelope().nodes.max, space.envelope().endpoints.max);
}

/// The most links at a host, in a design of at most so many hosts that Space::can_serve() takes.
inline Count most_host_degree(const Space& space, Count hosts) {
  const Envelope& envelope = space.envelope();
  if (envelope.max_radix == kUnbounded) return envelope.max_degree;
  const Count p = std::max<Count>(1, ceil_div(envelope.endpoints.min, hosts));
  return std::clamp<Count>(envelope.max_radix - p, 0, envelope.max_degree);
}

/// The most links that so many arcs make. Arcs past counting leave the links unbounded too.
inline Count most_links(Count most_arcs) { return most_arcs == kUnbounded ? kUnbounded : most_arcs / 2; }

/// A simple fraction just under a positive number that was worked out in floating point.
inline Rational rational_below(double number) {
  const Count scale = number < 1e6 ? Count{1} << 30 : 1;
  return {static_cast<Count>(number * (1 - 1e-12) * static_cast<double>(scale)), scale};
}

}  // namespace topofront
