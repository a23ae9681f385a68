#include "engine/flow/path_flow.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <limits>

namespace topofront {

PathFlow::PathFlow(const Graph& graph, std::span<const double> demand, bool far_end)
    : graph_(graph),
      demand_(demand),
      far_end_(far_end),
      paths_(graph.nodes()),
      pull_(graph.nodes()),
      fresh_(graph.nodes()),
      seen_(graph.nodes()),
      arriving_(graph.nodes()),
      touched_(graph.nodes() + size_t{1}) {}

bool PathFlow::run(std::span<const Node> sources, double scale, std::vector<Wide>& loads) {
  std::fill(paths_.begin(), paths_.end(), FlowRow{});
  std::fill(pull_.begin(), pull_.end(), FlowRow{});
  // Lanes without a source count as seen, so that they never wait for one.
  std::fill(seen_.begin(), seen_.end(), static_cast<LaneMask>(0xFFFFU << sources.size()));
  visits_.clear();
  for (size_t lane = 0; lane < sources.size(); ++lane) {
    visits_.push_back({sources[lane], static_cast<LaneMask>(1U << lane)});
    seen_[sources[lane]] |= visits_.back().lanes;
    paths_[sources[lane]].of[lane] = 1;
  }
  level_starts_ = {0, visits_.size()};
  for (find_next_level(); visits_.size() > level_starts_.back(); find_next_level()) {
    level_starts_.push_back(visits_.size());
    count_paths(level_starts_.size() - 2);
  }
  // A count is at most the product of the degrees on the way, so few levels cannot overflow.
  const auto is_countable = [](const FlowRow& row) {
    return std::all_of(row.of.begin(), row.of.end(),
                       [](double paths) { return paths < std::numeric_limits<double>::max() / 1e18; });
  };
  if (level_starts_.size() > 20 && !std::all_of(paths_.begin(), paths_.end(), is_countable)) return false;

  for (size_t level = level_starts_.size() - 1; level-- > 0;) {
    const auto hops = static_cast<double>(level);
    spread_traffic(at(level),
                   {demand_, far_end_ ? 1 / std::max(hops - 1, 1.0) : 1, far_end_ ? scale * hops : scale,
                    level + 2 == level_starts_.size()},
                   loads.data());
  }
  return true;
}

void PathFlow::find_next_level() {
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

void PathFlow::count_paths(size_t level) {
  size_t searches = 0;
  for (const FlowVisit& visit : visits_at(level - 1))
    searches += std::bitset<kFlowLanes>(visit.lanes).count();
  if (searches > 2 * visits_at(level).size()) return gather_paths(at(level));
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
