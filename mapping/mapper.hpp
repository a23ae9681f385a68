// Finds a good placement: several constructions, then chains of refinement in parallel.
#pragma once

#include "mapping/score.hpp"

namespace topofront {

struct MapOptions {
  MapObjective objective = MapObjective::dilation;
  Count effort = 1;  ///< time grows in proportion; 0 takes the best construction as it is
  Count seed = 1;
};

struct Mapping {
  Placement placement;
  PlacementScore score;
  PlacementScore natural;
};

/// The memory that map_traffic() takes beside the graph at its start, and the most that it can grow to.
Count mapping_bytes(const Traffic& traffic, const Machine& machine, const MapOptions& options);
Count most_mapping_bytes(const Traffic& traffic, const Machine& machine, const MapOptions& options);

/// Never worse than the natural placement in the objective, and the same for a seed on any number of threads.
Mapping map_traffic(const Traffic& traffic, const Machine& machine, const MapOptions& options);

}  // namespace topofront
