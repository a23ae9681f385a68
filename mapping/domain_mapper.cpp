#include "mapping/domain_mapper.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "engine/base/memory.hpp"
#include "mapping/domain_moves.hpp"

namespace topofront {
namespace {

constexpr Count kDomainWorkPerEntry = 4000;
constexpr Count kMostDomainWork = 1'000'000'000;

void add_rail(PlacementScore& sum, const PlacementScore& rail) {
  sum.dilation = sum.dilation + rail.dilation;
  sum.max_dilation = std::max(sum.max_dilation, rail.max_dilation);
  sum.congestion = std::max(sum.congestion, rail.congestion);
  sum.congestion_lower = std::max(sum.congestion_lower, rail.congestion_lower);
  sum.is_cut_short = sum.is_cut_short || rail.is_cut_short;
  sum.loads.insert(sum.loads.end(), rail.loads.begin(), rail.loads.end());
}

}  // namespace

DomainMachine::DomainMachine(const Cluster& cluster, Routing how, Count most_slots)
    : rail(cluster.network(), cluster.p(), how),
      domain(cluster.hardware().domain()),
      rails(cluster.copies().rails),
      hosts(count_slots(cluster.endpoints(), most_slots)) {
  const EndpointOrder order = cluster.order();
  for (Count endpoint = 0; endpoint < slots(); ++endpoint)
    hosts[endpoint] = static_cast<Node>(order.socket(endpoint / rails).host);
}

Berths natural_berths(Count ranks) {
  Berths berths(ranks);
  std::iota(berths.begin(), berths.end(), 0);
  return berths;
}

PlacementScore score_berths(const Traffic& traffic, const DomainMachine& machine, const Berths& berths) {
  Placement placement;
  placement.reserve(berths.size());
  for (const Count endpoint : berths) placement.push_back(machine.hosts[endpoint]);
  std::vector<Traffic> rails(machine.rails, {.ranks = traffic.ranks, .unit = traffic.unit});
  for (const Flow& flow : traffic.flows) {
    if (berths[flow.from] / machine.domain != berths[flow.to] / machine.domain)
      rails[berths[flow.to] % machine.rails].flows.push_back(flow);
  }
  PlacementScore sum;
  if (machine.rail.routing == Routing::optimal) sum.congestion_lower = 0;
  for (const Traffic& part : rails) {
    add_rail(sum, part.flows.empty() ? PlacementScore{.loads = std::vector<double>(machine.rail.graph.arcs())}
                                     : score_placement(part, machine.rail, placement));
  }
  sum.mean_dilation = sum.dilation / traffic.unit / traffic.total();
  return sum;
}

Count mapping_bytes(const Traffic& traffic, const DomainMachine& machine, const MapOptions& options) {
  // Berths are annealed for dilation whatever the objective, so no routes are kept.
  return mapping_bytes(traffic, machine.rail, {.effort = options.effort}) + 48 * machine.slots() +
         32 * machine.rails * machine.rail.graph.arcs();
}

DomainMapping map_on_domains(const Traffic& traffic, const DomainMachine& machine,
                             const MapOptions& options) {
  require_room(traffic.ranks, machine.slots(), machine.rail.graph.hosts() * machine.rails);
  require_memory(mapping_bytes(traffic, machine, options), machine.rail.memory,
                 "beside the graph, this mapping");
  const Partners partners(traffic);
  const Hops hops = make_hops(machine.rail);
  const DomainCosts costs{partners, hops, machine.hosts, machine.domain, machine.rail.graph};
  std::vector<Berths> found = {natural_berths(traffic.ranks), clustered_berths(costs)};
  const Count work = std::min(kDomainWorkPerEntry * (partners.entries() + partners.ranks()), kMostDomainWork);
  if (options.effort > 0) found.resize(4);
  tbb::parallel_for(size_t{2}, found.size(), [&](size_t chain) {
    Random random(options.seed, static_cast<Count>(chain));
    found[chain] = anneal_berths(costs, found[chain - 2], work * options.effort, random, machine.rail.tick);
  });

  DomainMapping best{found[0], score_berths(traffic, machine, found[0]), {}};
  best.natural = best.score;
  for (Berths& berths : found) {
    if (berths == best.berths) continue;
    PlacementScore score = score_berths(traffic, machine, berths);
    if (!is_better(score, best.score, options.objective)) continue;
    best.berths = std::move(berths);
    best.score = std::move(score);
  }
  return best;
}

}  // namespace topofront
