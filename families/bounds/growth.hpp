// Loops over a parameter whose designs only grow as it rises. The two ends of a range then bound all of it.
#pragma once

#include <functional>
#include <string_view>

#include "engine/plugin/ranges.hpp"

namespace topofront {

/// What formulas tell of a design at once, whatever its arguments. Past kMaxNodes, lower bounds will do.
struct Extent {
  Outline outline;
  Degrees degrees;
  Paths least;  ///< its paths are no shorter

  [[nodiscard]] bool may_fit(const Space& space) const;
};

struct Growth {
  /// No number in it may fall as the value rises.
  std::function<Extent(Count value)> extent;
  std::function<void(Space&, Count value)> offer;
  Count from = 0;
  Count to = kUnbounded;
};

/// Whether the design of a value may fit. One past kMaxNodes does not, unless the constraints leave the loop
/// without end, so that Space refuses it.
Space::Fits fits_of(const Space& space, std::function<Extent(Count)> extent, Count most = kUnbounded);

/// Hands the search the loop over a parameter, with bounds.
void each_growing(RangeWalk& walk, int parameter, const Growth& growth);
/// The same for a number that `name` stands for in messages.
void each_growing(RangeWalk& walk, std::string_view name, const Growth& growth);

/// Both loops of a family whose two parameters, in this order, each make it grow.
void each_growing_pair(RangeWalk& walk, Extent (*extent)(Count, Count));

}  // namespace topofront
