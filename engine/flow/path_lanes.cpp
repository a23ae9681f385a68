#include "engine/flow/path_lanes.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <limits>

namespace topofront {

PathLanes::PathLanes(const Graph& graph)
    : graph_(graph),
      degree_(static_cast<double>(graph.degrees().highest)),
      paths_(graph.nodes()),
      fresh_(graph.nodes()),
      seen_(graph.nodes()),
      arriving_(graph.nodes()),
      touched_(graph.nodes() + size_t{1}) {}

bool PathLanes::count(std::span<const Node> sources, double limit) {
  std::fill(paths_.begin(), paths_.end(), FlowRow{});
  // Lanes without a source count as seen, so that they never wait for one.
  std::fill(seen_.begin(), seen_.end(), static_cast<LaneMask>(0xFFFFU << sources.size()));
  visits_.clear();
  for (size_t lane = 0; lane < sources.size(); ++lane) {
    visits_.push_back({sources[lane], static_cast<LaneMask>(1U << lane)});
    seen_[sources[lane]] |= visits_.back().lanes;
    paths_[sources[lane]].of[lane] = 1;
  }
  level_starts_ = {0, visits_.size()};
  // A count grows at most by the degree from one level to the next, so few levels need a look.
  double most = 1;
  for (find_next_level(); visits_.size() > level_starts_.back(); find_next_level()) {
    level_starts_.push_back(visits_.size());
    count_paths(levels() - 1);
    most = most * degree_ < limit ? most * degree_ : most_paths(levels() - 1);
    if (most >= limit) return false;
  }
  return true;
}

double PathLanes::most_paths(size_t level) const {
  double most = 0;
  for (const FlowVisit& visit : visits_at(level))
    most = std::max(most, std::ranges::max(paths_[visit.node].of));
  return most;
}

void PathLanes::find_next_level() {
  const std::span<const FlowVisit> last = visits_at(level_starts_.size() - 2);
  size_t touched = 0;
  if (last.size() * 4 < graph_.nodes()) {
    for (const FlowVisit& visit : last) {
      for (const Node next : graph_.neighbours(visit.node)) {
        touched_[touched] = next;
        touched += arriving_[next] == 0 ? 1 : 0;
        arriving_[next] |= visit.lanes;
      }
    }
  } else {  // with so wide a level, it is quicker for the nodes that are left to look for it
    for (Node node = 0; node < graph_.nodes(); ++node) {
      if (seen_[node] == std::numeric_limits<LaneMask>::max()) continue;
      unsigned lanes = 0;
      for (const Node next : graph_.neighbours(node)) lanes |= seen_[next];
      arriving_[node] = static_cast<LaneMask>(lanes);
      touched_[touched++] = node;
    }
  }
  for (const Node node : std::span(touched_).first(touched)) {
    const auto lanes = static_cast<LaneMask>(arriving_[node] & ~seen_[node]);
    arriving_[node] = 0;
    seen_[node] |= lanes;
    if (lanes != 0) visits_.push_back({node, lanes});
  }
}

void PathLanes::count_paths(size_t level) {
  size_t searches = 0;
  for (const FlowVisit& visit : visits_at(level - 1))
    searches += std::bitset<kFlowLanes>(visit.lanes).count();
  if (searches > 2 * visits_at(level).size()) return gather_paths(at(level, nullptr));
  // While the searches are still small, each pushes its own lane.
  for (const FlowVisit& visit : visits_at(level)) arriving_[visit.node] = visit.lanes;
  for (const FlowVisit& visit : visits_at(level - 1)) {
    for (unsigned lanes = visit.lanes; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const std::array<double, 2> added = {0, paths_[visit.node].of[lane]};
      for (const Node next : graph_.neighbours(visit.node))
        paths_[next].of[lane] += added[arriving_[next] >> lane & 1];
    }
  }
  for (const FlowVisit& visit : visits_at(level)) arriving_[visit.node] = 0;
}

}  // namespace topofront
