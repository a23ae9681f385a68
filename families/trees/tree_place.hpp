// A tree numbers its switches level by level, and within a level plane by plane.
#pragma once

#include "engine/plugin/integer.hpp"

namespace topofront {

struct TreePlace {
  Count level;
  Count plane;
  Count index;
};

/// The layout's levels each have the number of their `first` switch, and the `width` of a plane.
TreePlace tree_place(const auto& layout, Count node) {
  Count level = layout.top();
  while (node < layout.level(level).first) --level;
  const auto& own = layout.level(level);
  return {level, (node - own.first) / own.width, (node - own.first) % own.width};
}

Count tree_node(const auto& layout, const TreePlace& place) {
  const auto& own = layout.level(place.level);
  return own.first + place.plane * own.width + place.index;
}

}  // namespace topofront
