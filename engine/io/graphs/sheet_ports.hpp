// The ports of the cables that each row of a cabling sheet stands for.
#pragma once

#include <map>

#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/fabric.hpp"
#include "engine/io/graphs/listed_ports.hpp"

namespace topofront {

class SheetPorts {
 public:
  using Ends = std::array<Fabric::End, 2>;

  /// All three must outlive it.
  SheetPorts(Fabric& fabric, const TextFile& file, const EdgeColumns& columns)
      : fabric_(fabric), file_(file), columns_(columns) {}

  /// Of each of the row's cables. Where those are two, "1-2" is two ports, and "Po1" is Po1#1 and Po1#2.
  /// Throws InputError if the row lists another number of ports.
  std::vector<Ends> ends_of(const EdgeRows& row, const Edge& devices, Count cables);

 private:
  void check_lists(const EdgeRows& row, const std::array<ListedPorts, 2>& listed, Count cables);
  bool has_slots(size_t end);
  Count first_copy(const Fabric::End& end, const Fabric::End& peer, Count cables);

  Fabric& fabric_;
  const TextFile& file_;
  const EdgeColumns& columns_;
  std::array<std::optional<bool>, 2> has_slots_;
  std::map<std::uint64_t, Count> copies_;                       // made of each port
  std::map<std::array<std::uint64_t, 2>, Count> first_copies_;  // of a port, toward a peer
};

}  // namespace topofront
