// How many paths join the pairs of hosts.
#pragma once

#include <map>

#include "engine/plugin/rational.hpp"

namespace topofront {

struct PathSpread {
  Rational mean;  ///< over the ordered pairs of distinct hosts; those that nothing joins have 0
  /// The pairs with each number of paths, if that was asked for. Of a sample, only those in it.
  std::map<Rational, Wide> pairs = {};
  bool is_estimate = false;

  [[nodiscard]] Wide listed_pairs() const {
    Wide sum = 0;
    for (const auto& entry : pairs) sum += entry.second;
    return sum;
  }
};

}  // namespace topofront
