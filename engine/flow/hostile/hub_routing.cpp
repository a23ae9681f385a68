#include "engine/flow/hostile/hub_routing.hpp"

#include <algorithm>

#include "engine/flow/router.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Searching one arc from one node, in the solver's unit.
constexpr Count kSearchWork = 40;

std::vector<Node> find_hubs(const Graph& graph, const Ticker& tick) {
  Bfs bfs(graph);
  const std::span<const Node> joined = bfs.run(0);
  std::vector<Node> candidates(joined.begin(), joined.end());
  std::erase_if(candidates, [&](Node node) { return node < graph.hosts(); });
  std::vector<Node> hubs;
  Node nearest = graph.nodes();
  for (const Node node : candidates) {
    pulse(tick);
    bfs.run(node);
    Node farthest = 0;
    for (Node host = 0; host < graph.hosts(); ++host) farthest = std::max(farthest, bfs.distance(host));
    if (farthest < nearest) hubs.clear();
    nearest = std::min(nearest, farthest);
    if (farthest == nearest) hubs.push_back(node);
  }
  return hubs;
}

}  // namespace

std::optional<double> hub_congestion(const FlowProblem& problem, const FlowLimits& limits) {
  const Graph& graph = problem.graph;
  if (Wide{graph.nodes() - graph.hosts()} * graph.arcs() * kSearchWork > limits.work) return {};
  limits.lease(48 * graph.arcs() + 96 * Count{graph.nodes()}, 0);
  std::vector<Router::Sender> senders;
  for (Node host = 0; host < graph.hosts(); ++host)
    senders.push_back({host, static_cast<double>(problem.demand.weights[host])});
  const auto capacity = [&](Count arc) { return problem.capacities[graph.link_class(arc)]; };

  Router router(graph, false);
  std::vector<long double> inward(graph.arcs());
  long double all_shares = 0;
  for (const Node hub : find_hubs(graph, limits.tick)) {
    pulse(limits.tick);
    long double share = 0;
    for (Count arc = graph.first_arc(hub); arc < graph.first_arc(hub + 1); ++arc) share += capacity(arc);
    all_shares += share;
    for (const auto& [arc, amount] : router.route(hub, senders)) inward[arc] += share * amount;
  }
  if (all_shares == 0 || router.has_overflowed()) return {};

  // The second leg is the first in reverse. Parallel links carry equal loads.
  long double most = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
      most = std::max(most, (inward[arc] + inward[graph.find_arc(graph.target(arc), node)]) / capacity(arc));
  }
  return static_cast<double>(most / all_shares);
}

}  // namespace topofront
