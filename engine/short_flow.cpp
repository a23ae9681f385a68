#include "engine/short_flow.hpp"

#include <algorithm>

namespace topofront {
namespace {

/// To the nearest, for a positive amount.
std::uint64_t whole_load(double amount) {
  return static_cast<std::uint64_t>(static_cast<Count>(2 * amount) + 1) / 2;
}

}  // namespace

ShortFlow::ShortFlow(const Graph& graph)
    : graph_(graph), paths_(graph.nodes()), onward_(graph.nodes()), pull_(graph.nodes()) {}

bool ShortFlow::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  for (const Node source : sources) {
    count_paths(source);
    find_pulls(scale);
    add_loads(source, scale, loads);
  }
  return true;
}

void ShortFlow::count_paths(Node source) {
  std::uint32_t* const paths = paths_.data();
  std::fill(paths_.begin(), paths_.end(), 0);
  for (const Node first : graph_.neighbours(source)) {
    paths[first] = 1;
#pragma GCC unroll 4
    for (const Node second : graph_.neighbours(first)) ++paths[second];
  }
  far_.resize(paths_.size());
  size_t far = 0;
  for (Node node = 0; node < graph_.nodes(); ++node) {
    far_[far] = node;
    far += paths[node] == 0 ? 1 : 0;
  }
  far_.resize(far);
  paths[source] = 0;
  for (const Node first : graph_.neighbours(source)) paths[first] = 0;
}

void ShortFlow::find_pulls(double scale) {
  const std::uint32_t* const paths = paths_.data();
  double* const onward = onward_.data();
  std::fill(onward_.begin(), onward_.end(), 0);
  for (const Node target : far_) {
    const std::span<const Node> row = graph_.neighbours(target);
    std::uint64_t count = 0;
#pragma GCC unroll 8
    for (const Node before : row) count += paths[before];
    const double share = scale / static_cast<double>(count);
#pragma GCC unroll 8
    for (const Node before : row) onward[before] += share;
  }
  for (Node node = 0; node < graph_.nodes(); ++node) {
    const std::uint64_t mask = paths[node] == 0 ? 0 : ~std::uint64_t{0};
    const std::uint64_t further = whole_load(onward[node]) & mask;
    pull_[node] = {further + (whole_load(scale / std::max(paths[node], 1U)) & mask), further};
  }
}

void ShortFlow::add_loads(Node source, double scale, std::vector<Wide>& loads) const {
  const std::span<const Node> firsts = graph_.neighbours(source);
  for (auto run = firsts.begin(); run != firsts.end();) {
    const Node first = *run;
    const auto parallel = static_cast<std::uint64_t>(std::upper_bound(run, firsts.end(), first) - run);
    Pull sum{0, 0};
    Wide* load = &loads[graph_.first_arc(first)];
    for (const Node second : graph_.neighbours(first)) {
      *load++ += pull_[second].all * parallel;
      sum = {sum.all + pull_[second].all, sum.onward + pull_[second].onward};
    }
    const Count out = graph_.first_arc(source) + (run - firsts.begin());
    const Count back = graph_.find_arc(first, source);
    for (std::uint64_t copy = 0; copy < parallel; ++copy, ++run) {
      loads[out + copy] += sum.all + whole_load(scale / static_cast<double>(parallel));
      loads[back + copy] += sum.onward;
    }
  }
}

}  // namespace topofront
