// Counts the pairs that only two global hops join in a nautilus Dragonfly, in O(nodes h).
#pragma once

#include "families/groups/arrangement.hpp"

namespace topofront {

/// Ordered pairs. Throws InputError past a limit on the work.
Wide nautilus_gain(const GlobalWiring& wiring, const Reserve& reserve);

}  // namespace topofront
