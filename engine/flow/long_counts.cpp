#include "engine/flow/long_counts.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr size_t kMostCountBits = 16'384;

}  // namespace

void refuse_path_count() {
  throw InputError(
      "this network has more shortest paths between two nodes than the limit of 10^4900; choose a smaller "
      "one");
}

LongCounts::LongCounts(const Graph& graph, Count memory)
    : graph_(graph),
      memory_(memory),
      digit_bits_(63 - static_cast<int>(std::bit_width(static_cast<Word>(graph.degrees().highest)))),
      queue_(graph.nodes()),
      place_(graph.nodes()) {}

void LongCounts::count(Node source, const std::function<void(const Level&)>& visit) {
  std::ranges::fill(place_, kUnreached);
  Node reached = 0;
  const auto reach = [&](Node node) {
    place_[node] = reached;
    queue_[reached++] = node;
  };
  reach(source);
  for (const Node next : graph_.neighbours(source)) {
    if (place_[next] == kUnreached) reach(next);
  }
  last_.assign(1, 1);
  const int bits = digit_bits_;
  // The last level starts at `before`. Its rows are `stride` long, and `used` digits of them may be other
  // than 0.
  size_t stride = 1;
  size_t used = 1;
  for (Node before = 0, begin = 1; begin < reached;) {
    const std::span<const Node> nodes = std::span(queue_).subspan(begin, reached - begin);
    const size_t width = used + 1;
    if (used * bits > kMostCountBits) refuse_path_count();
    require_memory(static_cast<Count>(2 * nodes.size() * width * sizeof(Word)), memory_,
                   "beside the graph, counting paths");
    next_.assign(nodes.size() * width, 0);
    Word tops = 0;
    Word* sum = next_.data();
    for (const Node node : nodes) {
      for (const Node other : graph_.neighbours(node)) {
        const Node place = place_[other];
        if (place == kUnreached) reach(other);
        if (place >= begin) continue;
        const Word* const paths = &last_[(place - before) * stride];
        for (size_t i = 0; i < used; ++i) sum[i] += paths[i];
      }
      for (size_t i = 0; i < used; ++i) {
        sum[i + 1] += sum[i] >> bits;
        sum[i] &= (Word{1} << bits) - 1;
      }
      tops |= sum[used];
      sum += width;
    }
    visit({nodes, next_, width});
    last_.swap(next_);
    stride = width;
    used += tops == 0 ? 0 : 1;
    before = std::exchange(begin, static_cast<Node>(begin + nodes.size()));
  }
}

}  // namespace topofront
