// The ordered pairs at distance 2 in a Dragonfly.
//
// In a full one, paths of one local and one global hop reach 2h(a - 1) different nodes in every arrangement.
// Two global hops, from node u to node w in group k, add to that unless u has a link to group k, or w has
// the link to u's group, or another such path got there first.
#pragma once

#include <optional>

#include "families/groups/arrangement.hpp"

namespace topofront {

/// The largest group whose nodes a bound on paths goes through one by one.
inline constexpr Count kMostCountedNodes = 2048;

/// Of a relative Dragonfly with t <= a, full or not, in O(a). Nothing for others, and for the very largest.
std::optional<Wide> relative_two_hop_pairs(const GlobalWiring& wiring);

/// Of a full one in constant time, where the arrangement has a formula.
std::optional<Wide> two_hop_formula(const GlobalWiring& wiring);

/// Of a full one by formula, or by counting overlaps: in O(a) for helix, and O(nodes h) for nautilus.
/// Throws InputError past a limit on that work.
Wide two_hop_pairs(const GlobalWiring& wiring, const Reserve& reserve);

}  // namespace topofront
