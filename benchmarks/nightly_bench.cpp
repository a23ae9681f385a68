// The cache, the balance of shards, and memory as the space grows.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <numeric>

#include "benchmarks/scratch.hpp"

namespace topofront::bench {
namespace {

double seconds_of(benchmark::State& state, const Scratch& scratch, const std::string& arguments) {
  const auto start = std::chrono::steady_clock::now();
  if (!scratch.run(fmt::format("exec /usr/bin/time -f %M -o peak '{}' search -q -o out.csv {}",
                               TOPOFRONT_PROGRAM, arguments)))
    state.SkipWithError("the search failed");
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

const char* const kCluster = "'" TOPOFRONT_SOURCE "/examples/cluster.toml'";

void nightly_cache(benchmark::State& state) {
  const Scratch scratch;
  while (state.KeepRunning()) {
    for (const char* name : {"cold_s", "warm_s"})
      state.counters[name] = seconds_of(state, scratch, fmt::format("{} --cache cache", kCluster));
  }
}

void nightly_shards(benchmark::State& state) {
  const Scratch scratch;
  std::vector<double> times;
  while (state.KeepRunning()) {
    for (int i = 0; i < 16; ++i)
      times.push_back(seconds_of(state, scratch, fmt::format("{} --shard {}/16", kCluster, i)));
  }
  state.counters["mean_s"] = std::accumulate(times.begin(), times.end(), 0.0) / 16;
  state.counters["slowest_s"] = *std::max_element(times.begin(), times.end());
}

/// The argument is the most nodes, which the number of tori follows.
void nightly_memory(benchmark::State& state) {
  const Scratch scratch;
  std::ofstream(scratch.path("c.toml")) << fmt::format(
      "constraints.nodes.max = {}\nobjectives.minimize = ['mean_path']\nfamilies.torus.dims = 'any'\n",
      state.range(0));
  while (state.KeepRunning()) seconds_of(state, scratch, "c.toml");
  double kilobytes = 0;
  std::ifstream(scratch.path("peak")) >> kilobytes;
  state.counters["peak_MB"] = kilobytes / 1000;
}

BENCHMARK(nightly_cache)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(nightly_shards)->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(nightly_memory)
    ->Arg(20'000)
    ->Arg(200'000)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace topofront::bench
