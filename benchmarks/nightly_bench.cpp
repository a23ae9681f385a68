// The cache, and memory as the space grows.
#include <benchmark/benchmark.h>

#include <fstream>

#include "benchmarks/scratch.hpp"

namespace topofront::bench {
namespace {

const char* const kCluster = "'" TOPOFRONT_SOURCE "/examples/cluster.toml'";

void nightly_cache(benchmark::State& state) {
  const Scratch scratch;
  while (state.KeepRunning()) {
    for (const char* name : {"cold_s", "warm_s"})
      state.counters[name] = scratch.time_search(state, fmt::format("{} --cache cache", kCluster));
  }
}

/// The argument is the most nodes, which the number of tori follows. Bounds would skip all but a few.
void nightly_memory(benchmark::State& state) {
  const Scratch scratch;
  std::ofstream(scratch.path("c.toml")) << fmt::format(
      "constraints.nodes.max = {}\nobjectives.minimize = ['mean_path']\nfamilies.torus.dims = 'any'\n",
      state.range(0));
  while (state.KeepRunning()) scratch.time_search(state, "c.toml --no-prune");
  state.counters["peak_MB"] = scratch.peak_megabytes();
}

BENCHMARK(nightly_cache)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(nightly_memory)
    ->Arg(20'000)
    ->Arg(200'000)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace topofront::bench
