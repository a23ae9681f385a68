// The mapper beside Scotch, on shuffled ranks. Both are scored by our scorer, since gmtst is wrong on
// targets from amk_grf. The traffic files come from TOPOFRONT_EXTRA_DATA.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "api/registry.hpp"
#include "benchmarks/scratch.hpp"
#include "engine/flow/readers/traffic_file.hpp"
#include "mapping/mapper.hpp"

namespace topofront::bench {
namespace {

using WeightedRows = std::vector<std::map<Node, Wide>>;

/// Scotch overflows silently, so the weights are scaled to leave its sums within 32 bits.
void write_scotch_graph(const std::string& path, const WeightedRows& rows, bool weighted) {
  Wide total = 0;
  size_t arcs = 0;
  for (const auto& row : rows) {
    arcs += row.size();
    for (const auto& entry : row) total += entry.second;
  }
  std::ofstream out(path);
  out << fmt::format("0\n{} {}\n0 0{}0\n", rows.size(), arcs, weighted ? 1 : 0);
  for (const auto& row : rows) {
    out << row.size();
    for (const auto& [other, weight] : row)
      out << (weighted ? fmt::format(" {} {}", weight * 10'000'000 / total + 1, other)
                       : fmt::format(" {}", other));
    out << '\n';
  }
}

Placement scotch_placement(benchmark::State& state, const Traffic& traffic, const Graph& graph) {
  const Scratch scratch;
  WeightedRows ranks(traffic.ranks);
  for (const Flow& flow : traffic.flows) ranks[flow.from][flow.to] = ranks[flow.to][flow.from] += flow.weight;
  WeightedRows hosts(graph.nodes());
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Node other : graph.neighbours(node)) hosts[node][other] = 1;
  }
  write_scotch_graph(scratch.path("ranks.grf"), ranks, true);
  write_scotch_graph(scratch.path("hosts.grf"), hosts, false);
  while (state.KeepRunning()) {
    if (!scratch.run("amk_grf hosts.grf hosts.tgt && scotch_gmap ranks.grf hosts.tgt out.map"))
      state.SkipWithError("Scotch failed");
  }
  Placement placement(traffic.ranks);
  std::ifstream in(scratch.path("out.map"));
  size_t rank = 0;
  for (in >> rank; in >> rank;) in >> placement.at(rank);
  return placement;
}

/// Without an objective, Scotch does the mapping.
void mapping(benchmark::State& state, const std::string& file, const std::string& name,
             std::optional<MapObjective> objective) {
  const char* folder = std::getenv("TOPOFRONT_EXTRA_DATA");
  if (folder == nullptr) return state.SkipWithError("TOPOFRONT_EXTRA_DATA is not set");
  const Traffic traffic =
      shuffled(load_traffic(fmt::format("{}/traffic/{}.mtx", folder, file), false, kUnbounded), 1);
  const Registry registry = builtin_families();
  const Settings settings;
  Analysis analysis(parse_design(registry, name).shape, settings);
  const Machine machine(analysis, 4, Routing::paths);
  PlacementScore score;
  if (objective) {
    while (state.KeepRunning()) score = map_traffic(traffic, machine, {*objective}).score;
  } else {
    score = score_placement(traffic, machine, scotch_placement(state, traffic, machine.graph));
  }
  state.counters["mean_dilation"] = score.mean_dilation.to_double();
  state.counters["congestion"] = score.congestion.to_double();
}

bool register_mappings() {
  const std::map<std::string, std::optional<MapObjective>> mappers = {
      {"scotch", {}}, {"dilation", MapObjective::dilation}, {"congestion", MapObjective::congestion}};
  for (const char* file : {"miniamr_1000", "npb_cg_1024"}) {
    for (const char* name : {"dragonfly:a=8,h=4,arrangement=relative", "slimfly:q=13"}) {
      for (const auto& [mapper, objective] : mappers) {
        benchmark::RegisterBenchmark(fmt::format("map/{}/{}/{}", file, name, mapper).c_str(), mapping, file,
                                     name, objective)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
      }
    }
  }
  return true;
}

const bool kMappingsRegistered = register_mappings();

}  // namespace
}  // namespace topofront::bench
