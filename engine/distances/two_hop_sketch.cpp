#include "engine/distances/two_hop_sketch.hpp"

#include <algorithm>
#include <bit>

#include "engine/distances/reach_rows.hpp"

namespace topofront {

Count TwoHopSketch::rounds() const {
  // In a random graph, about exp(-degree^2 / nodes) of the pairs are far, where the Moore bound knows of
  // 1 - degree^2 / nodes.
  const Count two_hops = mul_capped(degree_, degree_);
  if (nodes_ <= kBatchWidth || two_hops < nodes_ / 2 || two_hops / 16 > nodes_) return 0;
  return std::bit_width(static_cast<std::uint64_t>(ceil_div(nodes_, kBatchWidth)));
}

Wide TwoHopSketch::far_pairs(std::span<const Node> rows, Count round) const {
  Wide pairs = 0;
  std::vector<Reach> near(nodes_);
  const Count end = std::min(nodes_, ((Count{2} << round) - 1) * kBatchWidth);
  for (Count first = ((Count{1} << round) - 1) * kBatchWidth; first < end; first += kBatchWidth) {
    const Count sources = std::min(kBatchWidth, end - first);
    std::fill(near.begin(), near.end(), Reach{});
    for (Count i = 0; i < sources; ++i) {
      const auto mark = [&](Count node) { near[node].words[i / 64] |= std::uint64_t{1} << (i % 64); };
      mark(first + i);
      for (const Node next : rows.subspan((first + i) * degree_, degree_)) mark(next);
    }
    // A pair with one end in a later batch is counted here in both directions, and there not at all.
    const auto missed = [&](Count from, Count to) {
      return (to - from) * sources -
             count_reached(near.data(), rows, degree_, static_cast<Node>(from), static_cast<Node>(to));
    };
    pairs += missed(first, first + sources) + 2 * missed(first + sources, nodes_);
  }
  return pairs;
}

Paths TwoHopSketch::least_paths(Wide far_pairs) const {
  const Wide pairs = Wide{nodes_} * (nodes_ - 1);
  return {far_pairs > 0 ? 3 : 1, Rational(2 * pairs - Wide{nodes_} * degree_ + far_pairs, pairs)};
}

}  // namespace topofront
