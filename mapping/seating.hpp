// A placement as it is stored.
#pragma once

#include <vector>

#include "engine/io/text_file.hpp"
#include "mapping/machine.hpp"

namespace topofront {

/// Each rank's node, and its slot there.
struct Seating {
  Placement nodes;
  std::vector<Count> slots;

  /// The ranks of a node take its slots in order.
  static Seating of(Placement placement, const Machine& machine);
};

/// Reads a table rank,node[,slot] that places every rank once, and overfills no node.
Seating parse_placement(const TextFile& file, const Machine& machine, Count ranks);

}  // namespace topofront
