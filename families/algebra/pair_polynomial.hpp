// Histograms as polynomials, in which the coefficient of z^d counts the ordered pairs at distance d.
// Each product takes time linear in the degree, by running sums.
#pragma once

#include "engine/plugin/topology.hpp"

namespace topofront {

/// Refuses a polynomial that is too long to hold or to print.
void reserve_polynomial(Count degree, const Reserve& reserve);

/// Times A(z), the sum of z^|x-y| over 0 <= x, y < side.
Histogram times_path(const Histogram& pairs, Count side);

/// Times 1 + 2z + 2z^2 + ... + 2z^terms.
Histogram times_comb(const Histogram& pairs, Count terms);

/// Times the sum of z^distance over the points of a ring that lie within `reach` <= side / 2 of one.
Histogram times_arc(const Histogram& pairs, Count side, Count reach);

Histogram times_ring(const Histogram& pairs, Count side);
Histogram times_clique(const Histogram& pairs, Count side);

}  // namespace topofront
