#include "engine/flow/hostile/hub_routing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "engine/flow/router.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {
namespace {

/// Searching one arc from one node, in the solver's unit.
constexpr Count kSearchWork = 20;
constexpr Count kMostSharings = 12;

/// The bare switches whose farthest host is nearest, and those that are nearest in the mean. A small leaf
/// that hangs on few spines misleads the first choice, and a tree of two pods the second.
std::array<std::vector<Source>, 2> choose_hubs(const FlowProblem& problem, std::vector<Source> bare,
                                               const Ticker& tick) {
  const Graph& graph = problem.graph;
  const std::vector<Count>& weights = problem.demand.weights;
  Bfs bfs(graph);
  bfs.run(0);
  std::erase_if(bare, [&](const Source& orbit) { return bfs.distance(orbit.node) == kUnreached; });
  const auto all_weight = static_cast<double>(std::accumulate(weights.begin(), weights.end(), Wide{0}));
  std::array<std::vector<double>, 2> remoteness;
  for (const Source& orbit : bare) {
    pulse(tick);
    bfs.run(orbit.node);
    double& farthest = remoteness[0].emplace_back();
    double& mean = remoteness[1].emplace_back();
    for (Node host = 0; host < graph.hosts(); ++host) {
      farthest = std::max<double>(farthest, bfs.distance(host));
      mean += bfs.distance(host) * static_cast<double>(weights[host]) / all_weight;
    }
  }
  std::array<std::vector<Source>, 2> hubs;
  for (size_t choice = 0; choice < hubs.size() && !bare.empty(); ++choice) {
    const double least = *std::ranges::min_element(remoteness[choice]);
    for (size_t i = 0; i < bare.size(); ++i) {
      if (remoteness[choice][i] < least + 0.3) hubs[choice].push_back(bare[i]);
    }
  }
  if (std::ranges::equal(hubs[0], hubs[1], {}, &Source::node, &Source::node)) hubs[1].clear();
  return hubs;
}

/// The hubs start with equal shares. Each share is then divided by the most congestion on the way to its hub.
/// One hub stands for each orbit of them, and `orbits` are those of the arcs.
HubRouting share_among(const FlowProblem& problem, std::span<const Source> hubs,
                       std::span<const Count> orbits, Count sharings, const Ticker& tick) {
  const Graph& graph = problem.graph;
  std::vector<Router::Sender> senders;
  for (Node host = 0; host < graph.hosts(); ++host)
    senders.push_back({host, static_cast<double>(problem.demand.weights[host])});
  Router router(graph, false);
  std::vector<long double> shares;
  for (const Source& hub : hubs) shares.push_back(static_cast<long double>(hub.weight));
  std::vector<long double> congestion(graph.arcs(), 1);
  long double least = HUGE_VALL;
  Count sharing = 0;
  for (; sharing < sharings && !hubs.empty(); ++sharing) {
    std::vector<long double> inward(graph.arcs());
    std::vector<long double> hindrances;
    for (size_t i = 0; i < hubs.size(); ++i) {
      pulse(tick);
      const std::span<const Router::Share> route = router.route(hubs[i].node, senders);
      long double& hindrance = hindrances.emplace_back();
      for (const auto& [arc, amount] : route) hindrance = std::max(hindrance, congestion[arc]);
      shares[i] /= hindrance;
      for (const auto& [arc, amount] : route) inward[arc] += shares[i] * amount;
    }
    const auto [low, high] = std::ranges::minmax(hindrances);
    if (router.has_overflowed() || (sharing > 0 && high < low * 1.001L)) break;
    average_over_orbits(orbits, inward);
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
  limits.lease(80 * graph.arcs() + 128 * Count{graph.nodes()}, 0);
  const Count sharings = std::min(kMostSharings, (Rational(limits.work) / least_work).floor());
  HubRouting best;
  const std::vector<Symmetry> symmetries = problem.kept_symmetries();
  const std::vector<Count> orbits = arc_orbits(graph, symmetries);
  for (const std::vector<Source>& hubs : choose_hubs(problem, bare_orbits(graph, symmetries), limits.tick)) {
    const HubRouting found = share_among(problem, hubs, orbits, sharings, limits.tick);
    if (found.congestion.value_or(HUGE_VAL) < best.congestion.value_or(HUGE_VAL))
      best.congestion = found.congestion;
    best.is_cut_short = best.is_cut_short || found.is_cut_short;
  }
  return best;
}

}  // namespace topofront
