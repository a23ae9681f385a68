#include "mapping/mapper.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include "engine/base/memory.hpp"
#include "mapping/congestion_annealing.hpp"
#include "mapping/constructions.hpp"
#include "mapping/grid.hpp"

namespace topofront {
namespace {

constexpr Count kWorkPerEntry = 30'000;
constexpr Count kMostWork = 1'000'000'000;
constexpr double kHot = 0.03;
constexpr double kWarm = 0.01;
constexpr double kCongestionHeat = 0.1;
constexpr Count kMostChains = 8;

/// The best first.
std::vector<Placement> construct(const Partners& partners, const Machine& machine, const Hops& hops) {
  std::array<std::optional<Placement>, 5> made;
  tbb::parallel_invoke([&] { made[0] = grid_placement(partners, machine); },
                       [&] { made[1] = natural_placement(machine, partners.ranks()); },
                       [&] { made[2] = bisection_placement(partners, machine, hops); },
                       [&] { made[3] = greedy_placement(partners, machine, hops); },
                       [&] { made[4] = cuthill_mckee_placement(partners, machine); });
  std::vector<std::pair<double, Placement>> scored;
  for (auto& placement : made) {
    if (!placement) continue;
    const double dilation = estimated_dilation(partners, hops, *placement);
    scored.emplace_back(dilation, *std::move(placement));
  }
  std::stable_sort(scored.begin(), scored.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Placement> starts;
  starts.reserve(scored.size());
  for (auto& entry : scored) starts.push_back(std::move(entry.second));
  return starts;
}

/// Even chains trust their start's clusters of ranks; odd chains melt them first.
Placement lower_dilation(const Partners& partners, const Machine& machine, const Hops& hops,
                         Placement placement, Count chain, Count work, Random& random) {
  const auto cool = [&](auto anneal, double heat, Count percent) {
    placement = anneal(partners, machine, hops, std::move(placement),
                       {heat, work / 100 * percent, machine.tick}, random);
  };
  if (machine.first_slot.back() == machine.graph.hosts()) {
    for (int round = 0; round < 4; ++round)
      cool(anneal_ranks, chain % 2 == 0 && round == 0 ? kWarm : 0.1, 25);
  } else if (chain % 2 == 0) {
    cool(anneal_hosts, kHot, 70);
    cool(anneal_ranks, kWarm, 30);
  } else {
    cool(anneal_ranks, kHot, 50);
    cool(anneal_hosts, kHot, 35);
    cool(anneal_ranks, kWarm, 15);
  }
  return placement;
}

/// With one slot per host, no placement has less dilation than one whose partners are all neighbours.
bool is_unbeatable(const Traffic& traffic, const Machine& machine, const Placement& placement) {
  return machine.routing != Routing::valiant && machine.first_slot.back() == machine.graph.hosts() &&
         std::all_of(traffic.flows.begin(), traffic.flows.end(), [&](const Flow& flow) {
           return machine.graph.find_arc(placement[flow.from], placement[flow.to]) >= 0;
         });
}

/// For one chain at effort 1. Small problems are cheap, and get several times their share.
Count work_for(const Partners& partners) {
  return std::min(kWorkPerEntry * (partners.entries() + partners.ranks()) * (partners.ranks() <= 64 ? 4 : 1),
                  kMostWork);
}

Count most_chains(const MapOptions& options) { return std::min(2 * options.effort, kMostChains); }

}  // namespace

Count mapping_bytes(const Traffic& traffic, const Machine& machine, const MapOptions& options) {
  const Graph& graph = machine.graph;
  const Count table =
      graph.hosts() <= kMaxTableHosts ? Count{graph.hosts()} * graph.hosts() : Count{graph.hosts()} * 64;
  const Count per_chain = 4 * machine.first_slot.back() + 40 * (traffic.ranks + graph.nodes()) +
                          24 * graph.arcs() + 50 * std::ssize(traffic.flows) +
                          (options.objective == MapObjective::congestion ? route_cache_bytes(machine) : 0);
  return table + routing_bytes(machine, std::ssize(traffic.flows)) + 100 * std::ssize(traffic.flows) +
         most_chains(options) * per_chain;
}

Count most_mapping_bytes(const Traffic& traffic, const Machine& machine, const MapOptions& options) {
  const Count routes = options.objective == MapObjective::congestion ? most_route_bytes(machine) : 0;
  return mapping_bytes(traffic, machine, options) + most_chains(options) * routes;
}

Mapping map_traffic(const Traffic& traffic, const Machine& machine, const MapOptions& options) {
  require_room(traffic.ranks, machine.first_slot.back(), machine.graph.hosts());
  const Count bytes = mapping_bytes(traffic, machine, options);
  require_memory(bytes, machine.memory, "beside the graph, this mapping");
  const Partners partners(traffic);
  const Hops hops = make_hops(machine);
  const bool for_congestion = options.objective == MapObjective::congestion;
  const std::vector<Placement> starts = construct(partners, machine, hops);

  const Count chains =
      !for_congestion && is_unbeatable(traffic, machine, starts[0]) ? 0 : most_chains(options);
  std::vector<Placement> found(chains);
  tbb::parallel_for(Count{0}, chains, [&](Count chain) {
    const Count work = work_for(partners) / chains * 2 * options.effort;
    Random random(options.seed, chain);
    found[chain] =
        lower_dilation(partners, machine, hops, starts[chain / 2 % starts.size()], chain, work, random);
    if (for_congestion)
      found[chain] = anneal_congestion(
          partners, machine, found[chain], {kCongestionHeat, work, machine.tick},
          {(machine.memory - bytes) / chains, most_mapping_bytes(traffic, machine, options)}, random);
  });
  if (found.empty()) found = {starts[0]};
  if (!for_congestion) {
    found = {*std::min_element(found.begin(), found.end(), [&](const Placement& a, const Placement& b) {
      return estimated_dilation(partners, hops, a) < estimated_dilation(partners, hops, b);
    })};
  }

  Mapping best{natural_placement(machine, traffic.ranks), {}, {}};
  best.score = best.natural = score_placement(traffic, machine, best.placement);
  for (Placement& placement : found) {
    if (placement == best.placement) continue;
    PlacementScore score = score_placement(traffic, machine, placement);
    if (!is_better(score, best.score, options.objective)) continue;
    best.placement = std::move(placement);
    best.score = std::move(score);
  }
  return best;
}

}  // namespace topofront
