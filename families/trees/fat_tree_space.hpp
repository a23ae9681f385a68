// Which fat trees a search tries.
#pragma once

#include "families/trees/fat_tree.hpp"

namespace topofront {

/// The places of the family's parameters.
enum FatTreeParameter { kTreeK, kTreeLevels, kTreeLeaves, kTreeUplinks, kTreeSpines, kTreeWiring };

/// With fewer leaves the top level would join a single switch.
inline Count least_leaves(Count k, Count levels) { return pow_capped(k / 2, levels - 2) + 1; }

/// Whether a range of the parameter `wiring` asks for that one.
bool names_wiring(const Range& wiring, const std::string& word);

/// In canonical form.
Arguments fat_tree_arguments(const FatTreeLayout& tree);

void each_fat_tree(RangeWalk& walk);

}  // namespace topofront
