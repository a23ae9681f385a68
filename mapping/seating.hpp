// A placement as it is stored.
#pragma once

#include <vector>

#include "engine/analysis/cluster.hpp"
#include "engine/io/table_reader.hpp"
#include "mapping/machine.hpp"

namespace topofront {

/// How a placement names the endpoints that may take a rank, which are the first so many: by a node and a
/// slot there. The nodes of each rail follow those of the one before.
class SlotNames {
 public:
  /// Only the first `most_slots` endpoints are slots. Throws InputError past the limit of a mapping.
  explicit SlotNames(const Cluster& cluster, Count most_slots = kUnbounded);

  [[nodiscard]] Count size() const { return size_; }
  /// Of one rail.
  [[nodiscard]] Count nodes() const { return nodes_; }
  /// 0 for a node that has none, or does not exist.
  [[nodiscard]] Count slots(Count node) const;
  [[nodiscard]] Count endpoint(Count node, Count slot) const {
    return order_.endpoint(node / nodes_, {node % nodes_, slot});
  }
  [[nodiscard]] std::pair<Node, Count> seat(Count endpoint) const;
  /// "nodes 0 to 7".
  [[nodiscard]] std::string nodes_in_use() const;

 private:
  EndpointOrder order_;
  Count nodes_;
  Count size_;
};

/// Each rank's node, and its slot there.
struct Seating {
  Placement nodes;
  std::vector<Count> slots;

  /// The ranks of a node take its slots in order.
  static Seating of(Placement placement, const Machine& machine);
  static Seating of(const std::vector<Count>& endpoints, const SlotNames& names);
  [[nodiscard]] std::vector<Count> endpoints(const SlotNames& names) const;
};

/// Reads a table rank,node[,slot] that places every rank once, and overfills no node.
Seating parse_placement(const InputTable& table, const SlotNames& names, Count ranks);

/// The table of a placement, whose header is checked.
InputTable placement_table_in(const TextFile& file);
/// `source` is a path, perhaps with options.
InputTable read_placement_table(const std::string& source);

}  // namespace topofront
