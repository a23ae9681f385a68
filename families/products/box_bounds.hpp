// Limits on all the meshes, tori or HyperX networks that a partly chosen box can still become.
#pragma once

#include <span>

#include "engine/plugin/ranges.hpp"
#include "families/products/product.hpp"

namespace topofront {

struct OpenAxis {
  Interval side;
  Interval trunk = {1, 1};
};

/// Of the boxes with these axes that the space admits, and that can serve its endpoints.
RangeBounds box_bounds(const RangeWalk& walk, Line line, std::span<const OpenAxis> axes);

}  // namespace topofront
