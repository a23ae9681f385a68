// How traffic crosses a network, and what a placement of it is meant to lower.
#pragma once

#include <string_view>

namespace topofront {

enum class Routing {
  paths,    ///< evenly over all shortest paths
  ecmp,     ///< evenly over the links that lead nearer, at each hop
  valiant,  ///< through a random host, which may be either end; each leg as for `paths`
  optimal,  ///< whatever gives the least congestion; path lengths are those of `paths`
};

enum class MapObjective { dilation, congestion };

/// These throw InputError for an unknown word.
Routing routing_named(std::string_view word);
MapObjective map_objective_named(std::string_view word);

}  // namespace topofront
