// A placement as it is stored.
#pragma once

#include <vector>

#include "engine/io/table_reader.hpp"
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
Seating parse_placement(const InputTable& table, const Machine& machine, Count ranks);

/// The table of a placement, whose header is checked. `source` is a path, perhaps with options.
InputTable placement_table_in(const TextFile& file);
InputTable read_placement_table(const std::string& source);

}  // namespace topofront
