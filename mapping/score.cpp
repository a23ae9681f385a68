#include "mapping/score.hpp"

#include <algorithm>
#include <tuple>

#include "engine/flow/link_loads.hpp"
#include "engine/flow/routed_traffic.hpp"

namespace topofront {
namespace {

/// The traffic between different nodes, by destination.
std::vector<Flow> node_flows(const Traffic& traffic, const Placement& placement) {
  std::vector<Flow> flows;
  for (const Flow& flow : traffic.flows) {
    if (placement[flow.from] != placement[flow.to])
      flows.push_back({placement[flow.from], placement[flow.to], flow.weight});
  }
  std::sort(flows.begin(), flows.end(),
            [](const Flow& a, const Flow& b) { return std::tie(a.to, a.from) < std::tie(b.to, b.from); });
  size_t kept = 0;
  for (const Flow& flow : flows) {
    if (kept > 0 && flows[kept - 1].to == flow.to && flows[kept - 1].from == flow.from) {
      flows[kept - 1].weight += flow.weight;
    } else {
      flows[kept++] = flow;
    }
  }
  flows.resize(kept);
  return flows;
}

}  // namespace

PlacementScore score_placement(const Traffic& traffic, const Machine& machine, const Placement& placement) {
  const Graph& graph = machine.graph;
  const std::vector<Flow> flows = node_flows(traffic, placement);
  const Wide total = traffic.total();
  auto [loads, hops, ways] = route_traffic(graph, flows, total, machine.routing, machine.tick);

  Rational weighted;
  Count longest = 0;
  for (size_t i = 0; i < flows.size(); ++i) {
    weighted = weighted + Rational(flows[i].weight) * hops[i];
    longest = std::max(longest, hops[i]);
  }
  PlacementScore score{weighted * traffic.unit / ways, weighted / total / ways, Rational(longest, ways), 0,
                       std::move(loads)};
  const std::vector<Rational> most = busiest_of_each_class(graph, score.loads, machine.capacities.size());
  for (size_t i = 0; i < most.size(); ++i)
    score.congestion = std::max(score.congestion, most[i] * traffic.unit / machine.capacities[i]);
  for (double& load : score.loads) load *= traffic.unit.to_double();
  return score;
}

}  // namespace topofront
