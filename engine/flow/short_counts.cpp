#include "engine/flow/short_counts.hpp"

#include <algorithm>
#include <limits>

namespace topofront {

bool ShortCounts::can_take(const Graph& graph) {
  // Two nodes are joined by at most degree paths of two hops, times the most parallel links.
  constexpr Count kMost = std::numeric_limits<Small>::max() - 1;
  Count parallel = 1;
  for (Node node = 0; node < graph.nodes(); ++node) {
    const std::span<const Node> all = graph.neighbours(node);
    for (size_t i = parallel; i < all.size(); ++i) parallel += all[i] == all[i - parallel] ? 1 : 0;
  }
  return graph.hosts() == graph.nodes() && graph.nodes() <= kMost &&
         graph.degrees().highest * parallel <= kMost;
}

ShortCounts::ShortCounts(const Graph& graph)
    : graph_(graph), targets_(graph.targets().begin(), graph.targets().end()), paths_(graph.nodes()) {}

void ShortCounts::count(Node source) {
  Small* const paths = paths_.data();
  std::fill(paths_.begin(), paths_.end(), 0);
  const std::span<const Small> firsts = row(source);
  for (size_t i = 0; i < firsts.size(); ++i) {
    if (i + kRowsAhead < firsts.size()) ask_for(row(firsts[i + kRowsAhead]));
    paths[firsts[i]] = 1;
#pragma GCC unroll 4
    for (const Small second : row(firsts[i])) ++paths[second];
  }
  far_.resize(paths_.size());
  size_t far = 0;
  for (size_t node = 0; node < paths_.size(); ++node) {
    far_[far] = static_cast<Small>(node);
    far += paths[node] == 0 ? 1 : 0;
  }
  far_.resize(far);
  paths[source] = 0;
  for (const Small first : firsts) paths[first] = 0;
}

}  // namespace topofront
