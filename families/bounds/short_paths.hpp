// Distances in a network of diameter at most 3, which the pairs at distances 1 and 2 settle.
#pragma once

#include <algorithm>

#include "engine/plugin/topology.hpp"

namespace topofront {

class ShortPaths {
 public:
  /// Counts of ordered pairs. Upper bounds on them give lower bounds on paths().
  ShortPaths(Count hosts, Wide at_one, Wide at_two)
      : hosts_(hosts),
        pairs_(Wide{hosts} * (hosts - 1)),
        at_one_(std::min(at_one, pairs_)),
        at_two_(std::min(at_two, pairs_ - at_one_)) {}

  /// For a graph without parallel links.
  static ShortPaths of_diameter_two(Count nodes, Wide links) {
    return {nodes, 2 * links, Wide{nodes} * nodes};
  }

  [[nodiscard]] Paths paths() const {
    const Count diameter = at_three() > 0 ? 3 : (at_two_ > 0 ? 2 : 1);
    return {diameter, Rational(at_one_ + 2 * at_two_ + 3 * at_three(), pairs_)};
  }

  [[nodiscard]] Histogram histogram() const {
    Histogram pairs = {hosts_, at_one_, at_two_, at_three()};
    while (pairs.back() == 0) pairs.pop_back();
    return pairs;
  }

 private:
  [[nodiscard]] Wide at_three() const { return pairs_ - at_one_ - at_two_; }

  Count hosts_;
  Wide pairs_;
  Wide at_one_;
  Wide at_two_;
};

}  // namespace topofront
