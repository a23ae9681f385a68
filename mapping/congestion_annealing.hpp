// Lowers congestion by annealing the sum of the sixth powers of the link loads. Unlike the largest load,
// that sum also rewards relief of the next busiest links. A move reroutes only its two ranks' traffic.
#pragma once

#include "mapping/dilation_annealing.hpp"

namespace topofront {

/// What one run takes at its start, to look up routes.
Count route_cache_bytes(const Machine& machine);

/// Returns the least congested placement that it met. `memory` limits the routes that it keeps.
Placement anneal_congestion(const Partners& partners, const Machine& machine, Placement start,
                            const Schedule& schedule, Count memory, Random& random);

}  // namespace topofront
