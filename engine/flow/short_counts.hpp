// Counts the paths of two hops from a source, in a graph of diameter at most 3 in which every node is a host.
// The work is bound by the caches, so nodes and counts take 16 bits, and rows are asked for early.
#pragma once

#include <span>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

class ShortCounts {
 public:
  using Small = std::uint16_t;

  static constexpr Count kBytesPerNode = 4;
  static constexpr Count kBytesPerArc = 2;
  static constexpr size_t kRowsAhead = 3;

  /// Whether its counts fit, given that the diameter is at most 3.
  static bool can_take(const Graph& graph);

  explicit ShortCounts(const Graph& graph);

  void count(Node source);
  /// To the nodes at distance 2, and 0 elsewhere.
  [[nodiscard]] std::span<const Small> paths() const { return paths_; }
  /// The nodes at distance 3.
  [[nodiscard]] std::span<const Small> far() const { return far_; }
  [[nodiscard]] std::span<const Small> row(Node node) const {
    return std::span(targets_).subspan(graph_.first_arc(node), graph_.degree(node));
  }

 private:
  const Graph& graph_;
  std::vector<Small> targets_;
  std::vector<Small> paths_;
  std::vector<Small> far_;
};

template <typename Item>
void ask_for(std::span<Item> items) {
  for (size_t i = 0; i < items.size(); i += 64 / sizeof(Item)) __builtin_prefetch(&items[i]);
}

}  // namespace topofront
