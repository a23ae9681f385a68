#include "engine/flow/short_flow.hpp"

#include <algorithm>

namespace topofront {
namespace {

using Small = ShortCounts::Small;
constexpr size_t kRowsAhead = ShortCounts::kRowsAhead;

/// To the nearest, for a positive amount.
std::uint64_t whole_load(double amount) {
  return static_cast<std::uint64_t>(static_cast<Count>(2 * amount) + 1) / 2;
}

}  // namespace

ShortFlow::ShortFlow(const Graph& graph)
    : graph_(graph), counts_(graph), onward_(graph.nodes()), pull_(graph.nodes()), low_words_(graph.arcs()) {}

bool ShortFlow::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  for (const Node source : sources) {
    counts_.count(source);
    find_pulls(scale);
    add_loads(source, scale, loads);
  }
  return true;
}

void ShortFlow::finish(std::vector<Wide>& loads) const {
  for (size_t arc = 0; arc < loads.size(); ++arc) loads[arc] += low_words_[arc];
}

void ShortFlow::find_pulls(double scale) {
  const Small* const paths = counts_.paths().data();
  const std::span<const Small> far = counts_.far();
  double* const onward = onward_.data();
  std::fill(onward_.begin(), onward_.end(), 0);
  // Each target's paths are counted while the traffic of the one before is handed out.
  std::span<const Small> waiting;
  double share = 0;
  for (size_t i = 0; i <= far.size(); ++i) {
    if (i + kRowsAhead < far.size()) ask_for(counts_.row(far[i + kRowsAhead]));
    const std::span<const Small> next = i < far.size() ? counts_.row(far[i]) : std::span<const Small>();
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
  for (size_t node = 0; node < pull_.size(); ++node) {
    const std::uint64_t mask = 0 - static_cast<std::uint64_t>(paths[node] != 0);
    const std::uint64_t further = whole_load(onward[node]) & mask;
    pull_[node] = {further + (whole_load(scale / std::max<int>(paths[node], 1)) & mask), further};
  }
}

void ShortFlow::add_loads(Node source, double scale, std::vector<Wide>& loads) {
  const std::span<const Small> firsts = counts_.row(source);
  const auto words_of = [&](Node node) {
    return std::span(low_words_).subspan(graph_.first_arc(node), graph_.degree(node));
  };
  const Pull* const pull = pull_.data();
  for (size_t i = 0; i < firsts.size();) {
    if (i + 1 < firsts.size()) ask_for(words_of(firsts[i + 1]));
    const Node first = firsts[i];
    const std::span<const Small> seconds = counts_.row(first);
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
