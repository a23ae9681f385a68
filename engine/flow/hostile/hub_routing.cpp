#include "engine/flow/hostile/hub_routing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/flow/router.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Searching one arc from one node, in the solver's unit.
constexpr Count kSearchWork = 20;
constexpr Count kMostSharings = 12;

/// The bare switches whose farthest host is nearest, and those that are nearest in the mean. A small leaf
/// that hangs on few spines misleads the first choice, and a tree of two pods the second.
std::array<std::vector<Node>, 2> choose_hubs(const FlowProblem& problem, const Ticker& tick) {
  const Graph& graph = problem.graph;
  const std::vector<Count>& weights = problem.demand.weights;
  Bfs bfs(graph);
  const std::span<const Node> joined = bfs.run(0);
  std::vector<Node> bare(joined.begin(), joined.end());
  std::erase_if(bare, [&](Node node) { return node < graph.hosts(); });
  const auto all_weight = static_cast<double>(std::accumulate(weights.begin(), weights.end(), Wide{0}));
  std::array<std::vector<double>, 2> remoteness;
  for (const Node node : bare) {
    pulse(tick);
    bfs.run(node);
    double& farthest = remoteness[0].emplace_back();
    double& mean = remoteness[1].emplace_back();
    for (Node host = 0; host < graph.hosts(); ++host) {
      farthest = std::max<double>(farthest, bfs.distance(host));
      mean += bfs.distance(host) * static_cast<double>(weights[host]) / all_weight;
    }
  }
  std::array<std::vector<Node>, 2> hubs;
  for (size_t choice = 0; choice < hubs.size() && !bare.empty(); ++choice) {
    const double least = *std::ranges::min_element(remoteness[choice]);
    for (size_t i = 0; i < bare.size(); ++i) {
      if (remoteness[choice][i] < least + 0.3) hubs[choice].push_back(bare[i]);
    }
  }
  if (hubs[1] == hubs[0]) hubs[1].clear();
  return hubs;
}

/// The hubs start with equal shares. Each share is then divided by the most congestion on the way to its hub.
HubRouting share_among(const FlowProblem& problem, std::span<const Node> hubs, Count sharings,
                       const Ticker& tick) {
  const Graph& graph = problem.graph;
  std::vector<Router::Sender> senders;
  for (Node host = 0; host < graph.hosts(); ++host)
    senders.push_back({host, static_cast<double>(problem.demand.weights[host])});
  Router router(graph, false);
  std::vector<long double> shares(hubs.size(), 1);
  std::vector<long double> congestion(graph.arcs(), 1);
  long double least = HUGE_VALL;
  Count sharing = 0;
  for (; sharing < sharings && !hubs.empty(); ++sharing) {
    std::vector<long double> inward(graph.arcs());
    std::vector<long double> hindrances;
    for (size_t i = 0; i < hubs.size(); ++i) {
      pulse(tick);
      const std::span<const Router::Share> route = router.route(hubs[i], senders);
      long double& hindrance = hindrances.emplace_back();
      for (const auto& [arc, amount] : route) hindrance = std::max(hindrance, congestion[arc]);
      shares[i] /= hindrance;
      for (const auto& [arc, amount] : route) inward[arc] += shares[i] * amount;
    }
    const auto [low, high] = std::ranges::minmax(hindrances);
    if (router.has_overflowed() || (sharing > 0 && high < low * 1.001L)) break;
    // The second leg is the first in reverse. Parallel links carry equal loads.
    const long double all_shares = std::accumulate(shares.begin(), shares.end(), 0.0L);
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        congestion[arc] = (inward[arc] + inward[graph.find_arc(graph.target(arc), node)]) / all_shares /
                          problem.capacities[graph.link_class(arc)];
      }
    }
    least = std::min(least, *std::ranges::max_element(congestion));
  }
  return {least < HUGE_VALL ? std::optional(static_cast<double>(least)) : std::nullopt,
          sharing == sharings && sharings < kMostSharings};
}

}  // namespace

/// One search from each bare switch chooses the hubs, and one more routes through each of the two choices.
Rational least_hub_work(Count bare_switches, Wide arcs) {
  return Rational(arcs) * bare_switches * kSearchWork * 3;
}

HubRouting route_through_hubs(const FlowProblem& problem, const FlowLimits& limits) {
  const Graph& graph = problem.graph;
  const Rational least_work = least_hub_work(graph.nodes() - graph.hosts(), graph.arcs());
  if (least_work == 0 || least_work > limits.work) return {.is_cut_short = least_work > 0};
  limits.lease(64 * graph.arcs() + 128 * Count{graph.nodes()}, 0);
  const Count sharings = std::min(kMostSharings, (Rational(limits.work) / least_work).floor());
  HubRouting best;
  for (const std::vector<Node>& hubs : choose_hubs(problem, limits.tick)) {
    const HubRouting found = share_among(problem, hubs, sharings, limits.tick);
    if (found.congestion.value_or(HUGE_VAL) < best.congestion.value_or(HUGE_VAL))
      best.congestion = found.congestion;
    best.is_cut_short = best.is_cut_short || found.is_cut_short;
  }
  return best;
}

}  // namespace topofront
