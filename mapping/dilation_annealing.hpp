// Lowers dilation by simulated annealing. A move is scored from the partners of its two ranks alone.
#pragma once

#include "engine/base/random.hpp"
#include "mapping/hops.hpp"
#include "mapping/partners.hpp"

namespace topofront {

struct Schedule {
  double heat;  ///< the share of uphill moves that would be taken at the start, roughly
  Count work;   ///< look-ups of a distance
  Ticker tick = {};
};

/// In the partners' relative weights, and by `hops`.
double estimated_dilation(const Partners& partners, const Hops& hops, const Placement& placement);

/// Moves single ranks. The result is no worse than the start.
Placement anneal_ranks(const Partners& partners, const Machine& machine, const Hops& hops, Placement start,
                       const Schedule& schedule, Random& random);

/// Moves all the ranks of a host as one, which single moves cannot do once ranks have clustered.
Placement anneal_hosts(const Partners& partners, const Machine& machine, const Hops& hops, Placement start,
                       const Schedule& schedule, Random& random);

}  // namespace topofront
