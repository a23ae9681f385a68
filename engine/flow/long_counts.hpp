// Counts the shortest paths from a source exactly, however many there are. A count is a row of digits, which
// lengthens as the levels go on. Each digit has a word of its own with room for carries, so that a sum over
// neighbours needs none. Only two levels are held.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

class LongCounts {
 public:
  using Word = std::uint64_t;
  static constexpr Count kBytesPerNode = 8;

  /// The nodes at one distance, and for each a count of `width` digits, the lowest first.
  struct Level {
    std::span<const Node> nodes;
    std::span<const Word> digits;
    size_t width;
  };

  /// The two levels may take up to `memory` bytes.
  LongCounts(const Graph& graph, Count memory);

  [[nodiscard]] int digit_bits() const { return digit_bits_; }

  /// Visits each level from 1 on. Throws InputError if a count is past 10^4900.
  void count(Node source, const std::function<void(const Level&)>& visit);

 private:
  const Graph& graph_;
  Count memory_;
  int digit_bits_;
  std::vector<Node> queue_;
  std::vector<Node> place_;  // in the queue
  std::vector<Word> last_;
  std::vector<Word> next_;
};

/// Throws the InputError for a network with more paths than can be counted.
[[noreturn]] void refuse_path_count();

}  // namespace topofront
