// Lowers congestion by annealing the sum of the sixth powers of the link loads. Unlike the largest load,
// that sum also rewards relief of the next busiest links. A move reroutes only its two ranks' traffic.
#pragma once

#include "mapping/dilation_annealing.hpp"

namespace topofront {

/// What one run takes at its start, to look up routes.
Count route_cache_bytes(const Machine& machine);

/// The most that one run's routes can come to. Most runs keep far less.
Count most_route_bytes(const Machine& machine);

/// The bytes that one run has for its routes, and the memory with which the whole mapping would be safe.
struct RouteRoom {
  Count bytes;
  Count safe_memory;
};

/// Returns the least congested placement that it met. Throws RunError if its routes outgrow the room.
Placement anneal_congestion(const Partners& partners, const Machine& machine, Placement start,
                            const Schedule& schedule, const RouteRoom& room, Random& random);

}  // namespace topofront
