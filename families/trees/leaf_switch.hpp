// What the two families with leaves share: k-port switches, whose leaves divide their ports between
// uplinks and endpoints.
#pragma once

#include <fmt/format.h>

#include <string>

#include "engine/plugin/ranges.hpp"

namespace topofront {

inline Parameter ports_parameter() {
  return {.name = "k",
          .help = "ports of a switch; even",
          .min = 2,
          .max = 20'000,
          .searched_from = 4,
          .searched_to = 512};
}

inline Parameter uplinks_parameter() {
  return {.name = "uplinks",
          .help = "links up from a leaf; k/2 unless given, fewer to taper, and freeing p frees it",
          .role = Parameter::Role::optional};
}

inline std::string leaf_objection(const Argument& k, const Argument& uplinks) {
  if (!k.is_set()) return "";
  if (k.integer() % 2 == 1)
    return fmt::format("k = {} is odd, but a switch has as many ports up as down; use {}", k.integer(),
                       k.integer() - 1);
  if (uplinks.integer_or(1) > k.integer() / 2)
    return fmt::format("a leaf has at most k/2 = {} uplinks; lower uplinks, or raise k", k.integer() / 2);
  return "";
}

/// Over the numbers of uplinks to try.
inline void each_uplinks(RangeWalk& walk, int parameter, Count k, Loop loop) {
  const Space& space = walk.space();
  if (!space.range(parameter).is_set() && !space.selection().p.is_set())
    return walk.each("uplinks", {k / 2, k / 2}, std::move(loop));
  walk.each(
      parameter, [&](Count trial) { return trial <= k / 2; }, 0, std::move(loop));
}

}  // namespace topofront
