// Link loads beside igraph's edge betweenness, which is the same quantity.
#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "api/registry.hpp"
#include "benchmarks/peer.hpp"
#include "engine/flow/link_loads.hpp"

namespace topofront::bench {
namespace {

Graph jellyfish(Count degree) {
  const Registry registry = builtin_families();
  return Graph(*make_shape(registry.at("jellyfish"), {Count{4096}, degree, {}}).build());
}

void loads(benchmark::State& state) {
  const Graph graph = jellyfish(state.range(0));
  tbb::task_arena(static_cast<int>(state.range(1))).execute([&] {
    while (state.KeepRunning()) benchmark::DoNotOptimize(link_loads(graph, {}));
  });
}

void igraph_loads(benchmark::State& state) {
  const Graph graph = jellyfish(state.range(0));
  PeerGraph peer(graph);
  double busiest = 0;
  while (state.KeepRunning()) busiest = peer.busiest_link();
  const std::vector<double> ours = link_loads(graph, {}).of_arc;
  if (std::abs(*std::max_element(ours.begin(), ours.end()) / busiest - 1) > 1e-11)
    state.SkipWithError("igraph disagrees");
}

BENCHMARK(loads)
    ->ArgNames({"d", "threads"})
    ->ArgsProduct({{8, 16, 32}, {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(igraph_loads)->ArgName("d")->Arg(8)->Arg(16)->Arg(32)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace topofront::bench
