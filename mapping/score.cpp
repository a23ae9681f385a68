#include "mapping/score.hpp"

#include <tbb/task_arena.h>

#include <algorithm>

#include "engine/base/memory.hpp"
#include "engine/flow/link_loads.hpp"
#include "engine/flow/routed_traffic.hpp"
#include "engine/flow/solver/flow_solver.hpp"

namespace topofront {
namespace {

/// The traffic between different nodes, by destination.
std::vector<Flow> node_flows(const Traffic& traffic, const Placement& placement) {
  std::vector<Flow> flows;
  for (const Flow& flow : traffic.flows)
    flows.push_back({placement[flow.to], placement[flow.from], flow.weight});
  flows = merged_flows(std::move(flows));
  for (Flow& flow : flows) std::swap(flow.from, flow.to);
  return flows;
}

/// Takes the loads and congestion of the even split, in the traffic's unit, and makes them those of the best
/// routing.
void route_optimally(std::vector<Flow> flows, const Machine& machine, PlacementScore& score) {
  score.congestion_lower = 0;
  if (flows.empty()) return;
  const Count pairs = std::ssize(flows);
  FlowProblem problem{machine.graph, {}, {.flows = merged_flows(std::move(flows))}, machine.symmetries};
  for (const Rational& capacity : machine.capacities) problem.capacities.push_back(capacity.to_double());
  const auto lease = [&](Count bytes, Count /*wanted*/) {
    require_memory(bytes, machine.memory, "beside the graph, finding the best routing");
    return std::max(bytes, std::min(machine.memory, routing_bytes(machine, pairs)));
  };
  FlowSolver solver(std::move(problem), {machine.flow_work, lease, machine.tick}, score.loads);
  solver.solve();
  const CongestionBounds bounds = solver.bounds();
  const bool is_even_best = CongestionBounds{bounds.proved, score.congestion.to_double()}.meet();
  if (!is_even_best) score.congestion = std::min(score.congestion, bounds.most());
  score.congestion_lower = is_even_best ? score.congestion : bounds.least();
  score.is_cut_short = !bounds.are_close();
  score.loads = solver.loads();
}

}  // namespace

bool is_better(const PlacementScore& score, const PlacementScore& other, MapObjective objective) {
  const auto badness = [&](const PlacementScore& of) {
    return objective == MapObjective::congestion ? std::pair(of.congestion, of.dilation)
                                                 : std::pair(of.dilation, of.congestion);
  };
  return badness(score) < badness(other);
}

Count routing_bytes(const Machine& machine, Count flows) {
  if (machine.routing != Routing::optimal) return 0;
  const Graph& graph = machine.graph;
  const Count per_thread = 8 * graph.arcs() + 2048 * Count{graph.nodes()};
  return 400 * graph.arcs() + 64 * flows + per_thread * tbb::this_task_arena::max_concurrency();
}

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
    score.congestion = std::max(score.congestion, most[i] / machine.capacities[i]);
  if (machine.routing == Routing::optimal) route_optimally(flows, machine, score);
  score.congestion = score.congestion * traffic.unit;
  if (score.congestion_lower) score.congestion_lower = *score.congestion_lower * traffic.unit;
  for (double& load : score.loads) load *= traffic.unit.to_double();
  return score;
}

}  // namespace topofront
