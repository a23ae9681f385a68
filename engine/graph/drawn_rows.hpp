// A regular graph that its topology holds as a table, as random families do. Reading the table as it lies
// is several times quicker than asking for sorted neighbours, and a search meets thousands of them.
#pragma once

#include <cstdint>
#include <span>

namespace topofront {

/// An optional interface for a Topology in which every node is a host, with one class of links, none
/// parallel.
class DrawnRows {
 public:
  virtual ~DrawnRows() = default;
  /// The neighbours of node u, in any order, from u * degree on.
  [[nodiscard]] virtual std::span<const std::uint32_t> rows() const = 0;
};

}  // namespace topofront
