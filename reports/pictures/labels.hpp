// Finds room for the names of points, so that none covers another or a marker.
#pragma once

#include <optional>
#include <vector>

#include "reports/palette.hpp"

namespace topofront {

struct Box {
  Xy low;
  Xy high;

  [[nodiscard]] bool meets(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
  }
  [[nodiscard]] bool holds(Xy point) const {
    return low.x <= point.x && point.x <= high.x && low.y <= point.y && point.y <= high.y;
  }
  /// Its point that is nearest to that one.
  [[nodiscard]] Xy nearest(Xy point) const;
};

class LabelRoom {
 public:
  explicit LabelRoom(const Box& area) : area_(area) {}

  /// Keeps labels off the box around two points, and `margin` more.
  void keep_clear(Xy from, Xy to, double margin);
  /// The same around one point, but a label that finds no other room may cover it.
  void keep_clear_if_possible(Xy point, double margin);
  /// Takes the free box of that size that is nearest the point; nothing if there is none near it.
  std::optional<Box> take(Xy point, Xy size);

 private:
  std::optional<Box> take_beside(Xy point, Xy size, const std::vector<Box>& spared);

  Box area_;
  std::vector<Box> taken_;
  std::vector<Box> spared_;
  std::vector<Box> labels_;
};

}  // namespace topofront
