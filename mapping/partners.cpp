#include "mapping/partners.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace topofront {

std::vector<Partners::Directed> Partners::relative(const Traffic& traffic) {
  const double mean = static_cast<double>(traffic.total()) / static_cast<double>(traffic.flows.size());
  std::vector<Directed> flows;
  flows.reserve(traffic.flows.size());
  for (const Flow& flow : traffic.flows)
    flows.push_back({flow.from, flow.to, static_cast<double>(flow.weight) / mean});
  return flows;
}

Partners::Partners(const Traffic& traffic)
    : Partners(static_cast<Node>(traffic.ranks), relative(traffic), 1e-3) {}

Partners::Partners(Node ranks, std::vector<Directed> flows, double negligible_share)
    : offsets_(ranks + size_t{1}) {
  struct Pair {
    Node low;
    Node high;
    double upward;
    double both;
  };
  const auto ends = [](const Directed& flow) {
    return std::pair(std::min(flow.from, flow.to), std::max(flow.from, flow.to));
  };
  std::stable_sort(flows.begin(), flows.end(),
                   [&](const Directed& a, const Directed& b) { return ends(a) < ends(b); });
  std::vector<Pair> pairs;
  double total = 0;
  for (const Directed& flow : flows) {
    const auto [low, high] = ends(flow);
    if (pairs.empty() || pairs.back().low != low || pairs.back().high != high)
      pairs.push_back({low, high, 0, 0});
    pairs.back().upward += flow.from == low ? flow.weight : 0;
    pairs.back().both += flow.weight;
    total += flow.weight;
  }
  std::stable_sort(pairs.begin(), pairs.end(), [](const Pair& a, const Pair& b) { return a.both > b.both; });
  // Pairs of about the same weight go together or not at all, so that a regular pattern stays regular.
  size_t kept = pairs.size();
  double dropped = 0;
  for (size_t i = pairs.size(); i-- > 1 && (dropped += pairs[i].both) <= negligible_share * total;) {
    if (pairs[i - 1].both > 1.5 * pairs[i].both) kept = i;
  }
  pairs.resize(kept);

  for (const Pair& pair : pairs) {
    ++offsets_[pair.low + 1];
    ++offsets_[pair.high + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  partners_.resize(offsets_.back());
  std::vector<Count> next = offsets_;
  for (const Pair& pair : pairs) {
    partners_[next[pair.low]++] = {pair.high, static_cast<float>(pair.both), static_cast<float>(pair.upward)};
    partners_[next[pair.high]++] = {pair.low, static_cast<float>(pair.both),
                                    static_cast<float>(pair.both - pair.upward)};
  }
}

Partners Partners::merged(std::span<const Node> group, Node groups) const {
  std::vector<Directed> flows;
  for (Node rank = 0; rank < ranks(); ++rank) {
    for (const Partner& partner : of(rank)) {
      if (group[rank] != group[partner.rank])
        flows.push_back({group[rank], group[partner.rank], partner.sent});
    }
  }
  return {groups, std::move(flows), 0};
}

Graph Partners::graph(double least_share) const {
  float heaviest = 0;
  for (const Partner& partner : partners_) heaviest = std::max(heaviest, partner.weight);
  std::vector<Edge> edges;
  for (Node rank = 0; rank < ranks(); ++rank) {
    for (const Partner& partner : of(rank)) {
      if (partner.rank > rank && partner.weight >= least_share * heaviest)
        edges.emplace_back(rank, partner.rank);
    }
  }
  return {ranks(), edges, ranks()};
}

}  // namespace topofront
