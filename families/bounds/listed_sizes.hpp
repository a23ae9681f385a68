// Sizes that a family has picked for its values of p, as a list that a loop runs over by place.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "engine/plugin/space.hpp"

namespace topofront {

/// Rising, each with the values of p that chose it.
using ListedSizes = std::vector<std::pair<Count, Interval>>;

inline std::shared_ptr<const ListedSizes> list_sizes(const std::map<Count, Interval>& sizes) {
  return std::make_shared<const ListedSizes>(sizes.begin(), sizes.end());
}

inline Interval sizes_at(const ListedSizes& list, const Interval& places) {
  return {list[places.min].first, list[places.max].first};
}

inline Interval p_at(const ListedSizes& list, const Interval& places) {
  Interval p = list[places.min].second;
  for (Count i = places.min; i <= places.max; ++i)
    p = {std::min(p.min, list[i].second.min), std::max(p.max, list[i].second.max)};
  return p;
}

}  // namespace topofront
