#include "reports/pictures/labels.hpp"

#include <algorithm>

namespace topofront {

Xy Box::nearest(Xy point) const {
  return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
}

void LabelRoom::keep_clear_if_possible(Xy point, double margin) {
  spared_.push_back({{point.x - margin, point.y - margin}, {point.x + margin, point.y + margin}});
}

void LabelRoom::keep_clear(Xy from, Xy to, double margin) {
  taken_.push_back({{std::min(from.x, to.x) - margin, std::min(from.y, to.y) - margin},
                    {std::max(from.x, to.x) + margin, std::max(from.y, to.y) + margin}});
}

std::optional<Box> LabelRoom::take(Xy point, Xy size) {
  const std::optional<Box> box = take_beside(point, size, spared_);
  return box ? box : take_beside(point, size, {});
}

std::optional<Box> LabelRoom::take_beside(Xy point, Xy size, const std::vector<Box>& spared) {
  for (const double gap : {16, 26, 42, 62, 84}) {
    for (const Xy way :
         {Xy{1, 0}, Xy{-1, 0}, Xy{1, 1}, Xy{-1, -1}, Xy{1, -1}, Xy{-1, 1}, Xy{0, -1}, Xy{0, 1}}) {
      const double reach = way.x != 0 && way.y != 0 ? 0.7 * gap : gap;
      Xy low{point.x + way.x * reach + (way.x - 1) * size.x / 2,
             point.y + way.y * reach + (way.y - 1) * size.y / 2};
      if (way.x == 0) low.x = std::max(area_.low.x, std::min(low.x, area_.high.x - size.x - 1));
      const Box box{low, {low.x + size.x, low.y + size.y}};
      const Xy end = box.nearest(point);
      const Box leader{{std::min(point.x, end.x), std::min(point.y, end.y)},
                       {std::max(point.x, end.x), std::max(point.y, end.y)}};
      const auto is_covered = [&](const Box& other) { return box.meets(other); };
      if (!area_.holds(box.low) || !area_.holds(box.high) || std::ranges::any_of(taken_, is_covered) ||
          std::ranges::any_of(spared, is_covered) || std::ranges::any_of(labels_, [&](const Box& other) {
            return box.meets(other) || leader.meets(other);
          }))
        continue;
      labels_.push_back(box);
      taken_.push_back(leader);
      return box;
    }
  }
  return {};
}

}  // namespace topofront
