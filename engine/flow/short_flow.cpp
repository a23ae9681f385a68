#include "engine/flow/short_flow.hpp"

#include <algorithm>
#include <limits>

namespace topofront {
namespace {

constexpr size_t kRowsAhead = 3;

/// To the nearest, for a positive amount.
std::uint64_t whole_load(double amount) {
  return static_cast<std::uint64_t>(static_cast<Count>(2 * amount) + 1) / 2;
}

template <typename Item>
void ask_for(std::span<Item> items) {
  for (size_t i = 0; i < items.size(); i += 64 / sizeof(Item)) __builtin_prefetch(&items[i]);
}

}  // namespace

bool ShortFlow::can_take(const Graph& graph) {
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

ShortFlow::ShortFlow(const Graph& graph)
    : graph_(graph),
      targets_(graph.targets().begin(), graph.targets().end()),
      paths_(graph.nodes()),
      onward_(graph.nodes()),
      pull_(graph.nodes()),
      low_words_(graph.arcs()) {}

bool ShortFlow::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  for (const Node source : sources) {
    count_paths(source);
    find_pulls(scale);
    add_loads(source, scale, loads);
  }
  return true;
}

void ShortFlow::finish(std::vector<Wide>& loads) const {
  for (size_t arc = 0; arc < loads.size(); ++arc) loads[arc] += low_words_[arc];
}

void ShortFlow::count_paths(Node source) {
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

void ShortFlow::find_pulls(double scale) {
  const Small* const paths = paths_.data();
  double* const onward = onward_.data();
  std::fill(onward_.begin(), onward_.end(), 0);
  // Each target's paths are counted while the traffic of the one before is handed out.
  std::span<const Small> waiting;
  double share = 0;
  for (size_t i = 0; i <= far_.size(); ++i) {
    if (i + kRowsAhead < far_.size()) ask_for(row(far_[i + kRowsAhead]));
    const std::span<const Small> next = i < far_.size() ? row(far_[i]) : std::span<const Small>();
    const size_t both = std::min(next.size(), waiting.size());
    std::uint64_t count = 0;
#pragma GCC unroll 4
    for (size_t j = 0; j < both; ++j) {
      count += paths[next[j]];
      onward[waiting[j]] += share;
    }
    for (const Small before : next.subspan(both)) count += paths[before];
    for (const Small before : waiting.subspan(both)) onward[before] += share;
    waiting = next;
    share = scale / static_cast<double>(std::max<std::uint64_t>(count, 1));
  }
  for (size_t node = 0; node < paths_.size(); ++node) {
    const std::uint64_t mask = 0 - static_cast<std::uint64_t>(paths[node] != 0);
    const std::uint64_t further = whole_load(onward[node]) & mask;
    pull_[node] = {further + (whole_load(scale / std::max<int>(paths[node], 1)) & mask), further};
  }
}

void ShortFlow::add_loads(Node source, double scale, std::vector<Wide>& loads) {
  const std::span<const Small> firsts = row(source);
  const auto words_of = [&](Node node) {
    return std::span(low_words_).subspan(graph_.first_arc(node), graph_.degree(node));
  };
  const Pull* const pull = pull_.data();
  for (size_t i = 0; i < firsts.size();) {
    if (i + 1 < firsts.size()) ask_for(words_of(firsts[i + 1]));
    const Node first = firsts[i];
    const std::span<const Small> seconds = row(first);
    const auto [back, back_end] = std::equal_range(seconds.begin(), seconds.end(), source);
    const auto parallel = static_cast<std::uint64_t>(back_end - back);
    std::uint64_t* const words = words_of(first).data();
    Pull sum{0, 0};
    for (size_t j = 0; j < seconds.size(); ++j) {
      const Pull here = pull[seconds[j]];
      if (__builtin_add_overflow(words[j], here.all * parallel, &words[j])) [[unlikely]]
        loads[graph_.first_arc(first) + j] += Wide{1} << 64U;
      sum = {sum.all + here.all, sum.onward + here.onward};
    }
    for (auto copy = back; copy != back_end; ++copy, ++i) {
      loads[graph_.first_arc(source) + i] += sum.all + whole_load(scale / static_cast<double>(parallel));
      loads[graph_.first_arc(first) + (copy - seconds.begin())] += sum.onward;
    }
  }
}

}  // namespace topofront
