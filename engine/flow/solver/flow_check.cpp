#include "engine/flow/solver/flow_check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <queue>

#include "engine/base/disjoint_sets.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {
namespace {

using Reals = std::vector<long double>;

void require_of_certificate(bool holds, const std::string& what) {
  if (!holds) throw RunError("a flow's certificate is wrong, as " + what + "; this is a bug in topofront");
}

template <typename Visit>
void each_arc_from(const Graph& graph, Node node, const Visit& visit) {
  for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
    visit(arc, graph.target(arc));
}

template <typename Number>
Reals dijkstra(const Graph& graph, Node source, const std::vector<Number>& lengths) {
  Reals distance(graph.nodes(), std::numeric_limits<long double>::infinity());
  using Entry = std::pair<long double, Node>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  queue.emplace(distance[source] = 0, source);
  while (!queue.empty()) {
    const Entry nearest = queue.top();
    queue.pop();
    if (nearest.first > distance[nearest.second]) continue;
    each_arc_from(graph, nearest.second, [&](Count arc, Node to) {
      if (nearest.first + lengths[arc] < distance[to])
        queue.emplace(distance[to] = nearest.first + lengths[arc], to);
    });
  }
  return distance;
}

/// The ways from a sender, as a graph without cycles. Each step of it takes an arc.
struct Ways {
  struct Step {
    size_t from;
    size_t to;
    Count arc;
    long double weight;
  };

  /// A place is a node, plus the number of nodes times its layer. The sender is in layer 0.
  size_t layers = 1;
  std::vector<Step> steps;  ///< all those into a place come before any out of it
};

Ways shortest_ways(const Graph& graph, Node source) {
  Ways ways;
  Bfs bfs(graph);
  for (const Node node : bfs.run(source)) {
    each_arc_from(graph, node, [&](Count arc, Node to) {
      if (bfs.distance(to) == bfs.distance(node) + 1) ways.steps.push_back({node, to, arc, 1});
    });
  }
  return ways;
}

/// Layer k holds the walks that are in their kth run. Odd runs rise.
Ways walk_ways(const Graph& graph, Node source, const WalkRouting& routing) {
  // Taking the distances off changes all walks of a pair alike, and keeps their weights in range.
  const Reals distance = dijkstra(graph, source, routing.halvings);
  const size_t nodes = graph.nodes();
  Ways ways{static_cast<size_t>(routing.sweeps) + 1};
  for (size_t run = 1; run < ways.layers; ++run) {
    const bool rises = run % 2 == 1;
    for (Node place = 0; place < nodes; ++place) {
      const Node node = rises ? place : graph.nodes() - 1 - place;
      if (std::isinf(distance[node])) continue;
      each_arc_from(graph, node, [&](Count arc, Node to) {
        if ((to > node) != rises) return;
        const long double weight =
            std::exp2(static_cast<double>(distance[to] - distance[node] - routing.halvings[arc]));
        for (const size_t layer : {run, run - 1})
          ways.steps.push_back({layer * nodes + node, run * nodes + to, arc, weight});
        if (run == 2 && node == source) ways.steps.push_back({node, run * nodes + to, arc, weight});
      });
    }
  }
  return ways;
}

/// On each arc, if each receiver's demand is shared among its ways by their weights.
Reals flow_along(const FlowProblem& problem, Node source, const Ways& ways) {
  const size_t nodes = problem.graph.nodes();
  Reals weight(ways.layers * nodes);
  weight[source] = 1;
  for (const Ways::Step& step : ways.steps) weight[step.to] += weight[step.from] * step.weight;
  Reals arriving(weight.size());
  for (Node host = 0; host < problem.graph.hosts(); ++host) {
    long double all = 0;
    for (size_t place = host; place < weight.size(); place += nodes) all += weight[place];
    for (size_t place = host; place < weight.size() && all > 0; place += nodes)
      arriving[place] = problem.demand.between(source, host) * weight[place] / all;
  }
  Reals flow(problem.graph.arcs());
  for (auto step = ways.steps.rbegin(); step != ways.steps.rend(); ++step) {
    if (weight[step->to] == 0) continue;
    const long double amount = arriving[step->to] * weight[step->from] * step->weight / weight[step->to];
    flow[step->arc] += amount;
    arriving[step->from] += amount;
  }
  return flow;
}

void require_delivery(const FlowProblem& problem, Node source, const Reals& flow) {
  const Graph& graph = problem.graph;
  Reals kept(graph.nodes());
  long double sent = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    each_arc_from(graph, node, [&](Count arc, Node to) {
      kept[node] -= flow[arc];
      kept[to] += flow[arc];
    });
    if (node >= graph.hosts()) continue;
    kept[node] -= problem.demand.between(source, node);
    sent += problem.demand.between(source, node);
  }
  kept[source] += sent;
  require_of_certificate(
      std::ranges::all_of(kept, [&](long double left) { return std::abs(left) <= 1e-12L * sent; }),
      "a flow does not deliver its demand");
}

/// Once the loads are shared out among the arcs that the certificate averages over.
double congestion_of(const FlowProblem& problem, std::span<const Symmetry> symmetries, const Reals& loads) {
  const Graph& graph = problem.graph;
  const bool is_mutual = problem.demand.is_mutual();
  DisjointSets<Count> alike(graph.arcs());
  for (Node node = 0; node < graph.nodes(); ++node) {
    each_arc_from(graph, node, [&](Count arc, Node to) {
      alike.join(arc, is_mutual ? graph.find_arc(to, node) : graph.find_arc(node, to));
      for (const Symmetry& image : symmetries)
        alike.join(arc, graph.find_arc(static_cast<Node>(image(node)), static_cast<Node>(image(to))));
    });
  }
  std::map<Count, std::pair<long double, long double>> load_and_capacity;
  for (Count arc = 0; arc < graph.arcs(); ++arc) {
    load_and_capacity[alike.find(arc)].first += loads[arc];
    load_and_capacity[alike.find(arc)].second += problem.capacities[graph.link_class(arc)];
  }
  long double most = 0;
  for (const auto& [arc, sums] : load_and_capacity) most = std::max(most, sums.first / sums.second);
  return static_cast<double>(most);
}

double congestion_found(const FlowProblem& problem, std::span<const WalkRouting> routings,
                        const Ticker& tick) {
  const Graph& graph = problem.graph;
  std::vector<Symmetry> symmetries = problem.symmetries;
  std::erase_if(symmetries, [&](const Symmetry& symmetry) {
    return !keeps_links(graph, symmetry) || !problem.demand.is_kept_by(tabulate(graph, symmetry));
  });
  Reals loads(graph.arcs());
  double shares = 0;
  for (const WalkRouting& routing : routings) {
    require_of_certificate(routing.share >= 0, "a routing has a negative share");
    shares += routing.share;
    for (const Source& source : source_orbits(graph, symmetries)) {
      if (problem.demand.weights.empty() && problem.demand.flows_from(source.node).empty()) continue;
      pulse(tick);
      const Ways ways = routing.halvings.empty() ? shortest_ways(graph, source.node)
                                                 : walk_ways(graph, source.node, routing);
      const Reals flow = flow_along(problem, source.node, ways);
      require_delivery(problem, source.node, flow);
      for (Count arc = 0; arc < graph.arcs(); ++arc) loads[arc] += flow[arc] * routing.share * source.weight;
    }
  }
  require_of_certificate(std::abs(shares - 1) < 1e-11, "its routings' shares are not a whole");
  return congestion_of(problem, symmetries, loads);
}

double congestion_proved(const FlowProblem& problem, const std::vector<Count>& lengths, const Ticker& tick) {
  const Graph& graph = problem.graph;
  long double offered = 0;
  for (Count arc = 0; arc < graph.arcs(); ++arc) {
    require_of_certificate(lengths[arc] >= 0, "a length is negative");
    offered += problem.capacities[graph.link_class(arc)] * static_cast<long double>(lengths[arc]);
  }
  long double travelled = 0;
  for (Node from = 0; from < graph.hosts(); ++from) {
    pulse(tick);
    const Reals distance = dijkstra(graph, from, lengths);
    for (Node to = 0; to < graph.hosts(); ++to) travelled += problem.demand.between(from, to) * distance[to];
  }
  return offered > 0 ? static_cast<double>(travelled / offered) : 0;
}

}  // namespace

CongestionBounds check_flow(const FlowProblem& problem, const FlowCertificate& certificate,
                            const Ticker& tick) {
  return {congestion_proved(problem, certificate.lengths, tick),
          congestion_found(problem, certificate.routings, tick)};
}

}  // namespace topofront
