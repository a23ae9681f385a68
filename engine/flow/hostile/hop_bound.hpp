// What the degrees alone prove of the hardest permutation: its traffic times its hops must fit in the links.
#pragma once

#include "engine/plugin/topology.hpp"

namespace topofront {

/// Some permutation of the hosts, which are two or more, has at least this congestion under every routing,
/// if each link has capacity 1. In constant time.
Rational least_hostile_congestion(const Outline& outline, const Degrees& degrees);

}  // namespace topofront
