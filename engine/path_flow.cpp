#include "engine/path_flow.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace topofront {
namespace {

template <typename Visit>
void each_lane(unsigned lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

}  // namespace

template <typename Real>
PathFlow<Real>::PathFlow(const Graph& graph, std::span<const double> demand, bool far_end)
    : graph_(graph),
      demand_(demand),
      far_end_(far_end),
      paths_(graph.nodes()),
      pull_(graph.nodes()),
      fresh_(graph.nodes()),
      seen_(graph.nodes()),
      arriving_(graph.nodes()),
      touched_(graph.nodes() + size_t{1}) {}

template <typename Real>
bool PathFlow<Real>::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  std::fill(paths_.begin(), paths_.end(), Lanes{});
  std::fill(pull_.begin(), pull_.end(), Lanes{});
  // Lanes without a source count as seen, so that they never wait for one.
  std::fill(seen_.begin(), seen_.end(), static_cast<Mask>(0xFFFFU << sources.size()));
  visits_.clear();
  for (size_t lane = 0; lane < sources.size(); ++lane) {
    visits_.push_back({sources[lane], static_cast<Mask>(1U << lane)});
    seen_[sources[lane]] |= visits_.back().lanes;
    paths_[sources[lane]].of[lane] = 1;
  }
  level_starts_ = {0, visits_.size()};
  for (find_next_level(); visits_.size() > level_starts_.back(); find_next_level()) {
    if (!count_paths()) return false;
    level_starts_.push_back(visits_.size());
  }
  for (size_t level = level_starts_.size() - 1; level-- > 0;) spread(level, scale, loads);
  return true;
}

template <typename Real>
void PathFlow<Real>::find_next_level() {
  const std::span<const Visit> last(&visits_[level_starts_[level_starts_.size() - 2]],
                                    visits_.data() + visits_.size());
  size_t touched = 0;
  if (last.size() * 4 < graph_.nodes()) {
    for (const Visit& visit : last) {
      for (const Node next : graph_.neighbours(visit.node)) {
        touched_[touched] = next;
        touched += arriving_[next] == 0 ? 1 : 0;
        arriving_[next] |= visit.lanes;
      }
    }
  } else {  // with so wide a level, it is quicker for the nodes that are left to look for it
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (seen_[node] == std::numeric_limits<Mask>::max()) continue;
      unsigned lanes = 0;
      for (const Node next : graph_.neighbours(node)) lanes |= seen_[next];
      arriving_[node] = static_cast<Mask>(lanes);
      touched_[touched++] = node;
    }
  }
  for (const Node node : std::span(touched_).first(touched)) {
    const auto lanes = static_cast<Mask>(arriving_[node] & ~seen_[node]);
    arriving_[node] = 0;
    seen_[node] |= lanes;
    if (lanes != 0) visits_.push_back({node, lanes});
  }
}

template <typename Real>
bool PathFlow<Real>::count_paths() {
  const std::span<const Visit> level = std::span(visits_).subspan(level_starts_.back());
  for (size_t i = 0; i < level.size(); ++i) {
    Lanes sum{};
    for (const Node other : graph_.neighbours(level[i].node)) {
      for (size_t lane = 0; lane < kFlowLanes; ++lane) sum.of[lane] += paths_[other].of[lane];
    }
    fresh_[i] = sum;
  }
  Real most = 0;
  for (size_t i = 0; i < level.size(); ++i) {
    each_lane(level[i].lanes,
              [&](int lane) { most = std::max(most, paths_[level[i].node].of[lane] = fresh_[i].of[lane]); });
  }
  return most < std::numeric_limits<Real>::max() / Real(1e18);
}

template <typename Real>
void PathFlow<Real>::spread(size_t level, double scale, std::vector<Wide>& loads) {
  const std::span<const Visit> visits(&visits_[level_starts_[level]],
                                      level_starts_[level + 1] - level_starts_[level]);
  const bool is_last = level + 2 == level_starts_.size();
  const Real factor = far_end_ ? scale * static_cast<double>(level) : scale;
  for (size_t i = 0; i < visits.size(); ++i) {
    const Node node = visits[i].node;
    Lanes own{};
    each_lane(visits[i].lanes, [&](int lane) { own.of[lane] = paths_[node].of[lane]; });
    Lanes sum{};
    for (Count arc = graph_.first_arc(node), end = graph_.first_arc(node + 1); arc < end && !is_last; ++arc) {
      const Lanes& further = pull_[graph_.target(arc)];
      // Four running sums, in a fixed order: the compiler may not reorder a plain one into vectors.
      std::array<Real, 4> part{};
      for (size_t lane = 0; lane < kFlowLanes; ++lane) {
        sum.of[lane] += further.of[lane];
        part[lane % 4] += own.of[lane] * further.of[lane];
      }
      loads[arc] += static_cast<Count>(((part[0] + part[2]) + (part[1] + part[3])) * factor);
    }
    fresh_[i] = sum;
  }
  const double share = far_end_ ? 1 / static_cast<double>(std::max<size_t>(level, 2) - 1) : 1;
  for (size_t i = 0; i < visits.size(); ++i) {
    const Node node = visits[i].node;
    const Real wanted = node < demand_.size() ? demand_[node] * share : 0;
    each_lane(visits[i].lanes,
              [&](int lane) { pull_[node].of[lane] = fresh_[i].of[lane] + wanted / paths_[node].of[lane]; });
  }
}

template class PathFlow<double>;
template class PathFlow<long double>;

}  // namespace topofront
