// Quick placements for the refinement to start from. None overfills a node.
#pragma once

#include "mapping/hops.hpp"
#include "mapping/partners.hpp"

namespace topofront {

/// Takes the rank that talks most to those placed so far, and gives it the best free slot near them.
Placement greedy_placement(const Partners& partners, const Machine& machine, const Hops& hops);

/// Halves the hosts and the ranks together, again and again.
Placement bisection_placement(const Partners& partners, const Machine& machine, const Hops& hops);

/// Orders both ranks and hosts by reverse Cuthill-McKee, which keeps partners close in a line.
Placement cuthill_mckee_placement(const Partners& partners, const Machine& machine);

}  // namespace topofront
