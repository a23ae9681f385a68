// Which generalized fat trees a search tries.
#pragma once

#include "families/trees/even_tree.hpp"

namespace topofront {

/// The places of the family's parameters.
enum ClosParameter { kClosDown, kClosUp, kClosTrunks };

/// No search goes past switches of so many ports.
inline constexpr Count kMostClosPorts = 512;

/// In canonical form.
Arguments clos_arguments(const std::vector<TreeTier>& tiers);

/// False if the search's limits rule out this tree, and so all that are larger in some number of a tier.
bool admits_tree(const Space& space, const TreeLayout& tree);

/// The trees that a buyer would draw: as few switches as the ports allow, for each p and each taper.
void each_fitted_tree(RangeWalk& walk);

/// Every tree of up to four levels that the ranges allow, and any deeper one that they list.
void each_listed_tree(RangeWalk& walk);

}  // namespace topofront
