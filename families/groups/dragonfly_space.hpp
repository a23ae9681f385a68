// Which Dragonflies a search tries.
#pragma once

#include <string_view>
#include "engine/plugin/ranges.hpp"

namespace topofront {

/// The places of the family's parameters.
enum DragonflyParameter { kFlyA, kFlyH, kFlyG, kFlyT, kFlyArrangement };

/// The arrangement `named_only` is tried only if the search lists it.
void each_dragonfly(RangeWalk& walk, std::string_view named_only);

}  // namespace topofront
