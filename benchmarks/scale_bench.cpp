// Today's sizes: the searches of radix 128 to 512, the files that init writes, and shards of long searches.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>

#include "benchmarks/scratch.hpp"

namespace topofront::bench {
namespace {

std::string benchmark_file(const char* name) {
  return fmt::format("'{}/benchmarks/{}.toml'", TOPOFRONT_SOURCE, name);
}

/// With its notes, as a user meets it.
void scale(benchmark::State& state, const char* name) {
  const Scratch scratch;
  while (state.KeepRunning()) scratch.time_search(state, benchmark_file(name));
  state.counters["peak_MB"] = scratch.peak_megabytes();
}

/// The arguments are the endpoints and the radix. `options` end the command, and may have a place for the
/// radix.
void scale_init(benchmark::State& state, const char* options) {
  const Scratch scratch;
  if (!scratch.run(fmt::format("'{}' init c.toml -q --endpoints {} {}", TOPOFRONT_PROGRAM, state.range(0),
                               fmt::format(fmt::runtime(options), state.range(1)))))
    return state.SkipWithError("init failed");
  while (state.KeepRunning()) scratch.time_search(state, "c.toml");
  state.counters["peak_MB"] = scratch.peak_megabytes();
}

/// The shards run one after another, and must merge into the bytes of the whole.
void scale_shards(benchmark::State& state, const char* name) {
  const Scratch scratch;
  std::vector<double> times;
  while (state.KeepRunning()) {
    state.counters["whole_s"] = scratch.time_search(state, benchmark_file(name));
    state.counters["peak_MB"] = scratch.peak_megabytes();
    for (int i = 0; i < 16; ++i)
      times.push_back(scratch.time_search(state, fmt::format("{} --shard {}/16", benchmark_file(name), i),
                                          "{shard}.shard"));
  }
  if (!scratch.run(fmt::format("'{}' merge -q *.shard | cmp - out.csv", TOPOFRONT_PROGRAM)))
    state.SkipWithError("the shards disagree");
  state.counters["mean_s"] = std::accumulate(times.begin(), times.end(), 0.0) / 16;
  state.counters["slowest_s"] = *std::max_element(times.begin(), times.end());
}

void once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(scale, radix128, "radix128")->Apply(once);
BENCHMARK_CAPTURE(scale, radix128_full, "radix128_full")->Apply(once);
BENCHMARK_CAPTURE(scale, radix512, "radix512")->Apply(once);
BENCHMARK_CAPTURE(scale, radix256, "radix256")->Apply(once);
BENCHMARK_CAPTURE(scale, hyperx128, "hyperx128")->Apply(once);
BENCHMARK_CAPTURE(scale_init, plain, "--radix {}")
    ->ArgsProduct({{64, 1000, 8192, 32'768, 131'072}, {16, 32, 64, 128, 256, 512}})
    ->Apply(once);
BENCHMARK_CAPTURE(scale_init, weighed, "--radix {} && sed -i 's/^# maximize/maximize/' c.toml")
    ->Args({131'072, 256})
    ->Apply(once);
BENCHMARK_CAPTURE(scale_init, ai, "--ai")->ArgsProduct({{4096, 16'384, 131'072}, {0}})->Apply(once);
BENCHMARK_CAPTURE(scale_shards, many_cuts, "many_cuts")->Apply(once);
BENCHMARK_CAPTURE(scale_shards, radix256, "radix256")->Apply(once);

}  // namespace
}  // namespace topofront::bench
