// A few points of a front that stand for all of it.
#pragma once

#include <vector>

#include "search/front.hpp"

namespace topofront {

/// Adds to `kept` until every point has a kept one that is worse by at most `tolerance` of its value in each
/// objective. The points come best first in one objective. For the first that is not covered yet, it takes
/// the point that covers it and most others, and among those the earliest; with two objectives no fewer will
/// do.
void thin(const std::vector<const Point*>& points, const Rational& tolerance, std::vector<bool>& kept);

}  // namespace topofront
