// What limits the traffic of any network in which each two groups are joined alike.
#pragma once

#include "engine/flow/flow_formulas.hpp"

namespace topofront {

/// `hosts` are those of one group, and `capacity` that between two.
inline FlowFormulas flows_between_groups(Count hosts, Count groups, const Rational& capacity) {
  // When each group sends to the next, give the links to the next group length 2 and the other global
  // links 1. Every path then has length 2 or more, and the links out of a group offer `groups` times the
  // capacity.
  return {.cuts = {{hosts, capacity * (groups - 1)}},
          .hard_traffic = Rational(Wide{2} * hosts, groups) / capacity};
}

}  // namespace topofront
