// Whole searches, timed as a user meets them: from starting the program to its files on disk.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <chrono>

#include "api/registry.hpp"
#include "benchmarks/peer.hpp"
#include "benchmarks/scratch.hpp"
#include "search/scenario/constraint_file.hpp"
#include "search/search.hpp"

namespace topofront::bench {
namespace {

/// The argument is the number of threads.
void search_program(benchmark::State& state, const char* file, const char* options) {
  const Scratch scratch;
  while (state.KeepRunning())
    scratch.time_search(
        state, fmt::format("'{}/{}' -q --threads {} {}", TOPOFRONT_SOURCE, file, state.range(0), options));
  state.counters["peak_MB"] = scratch.peak_megabytes();
}

void on_two_threads(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("threads")->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void on_one_and_two_threads(benchmark::internal::Benchmark* benchmark) { on_two_threads(benchmark->Arg(1)); }

/// Only path_length_hist is timed, not building the graphs. Each answer is checked against ours.
void igraph_degree24(benchmark::State& state) {
  const Registry registry = builtin_families();
  const Settings settings;
  const Scenario scenario = read_scenarios(TOPOFRONT_SOURCE "/benchmarks/degree24.toml", registry)[0];
  const std::vector<Row> rows = search(scenario, {}, settings, {.keep_all = true}).rows;
  while (state.KeepRunning()) {
    std::chrono::duration<double> spent{};
    for (const Row& row : rows) {
      Analysis analysis(row.design.shape, settings);
      PeerGraph peer(analysis.graph());
      const auto start = std::chrono::steady_clock::now();
      const Histogram found = peer.histogram();
      spent += std::chrono::steady_clock::now() - start;
      if (found != analysis.histogram()) return state.SkipWithError("igraph disagrees");
    }
    state.SetIterationTime(spent.count());
  }
  state.counters["designs"] = static_cast<double>(rows.size());
}

BENCHMARK_CAPTURE(search_program, degree24_all, "benchmarks/degree24.toml", "--all all.csv")
    ->Apply(on_one_and_two_threads);
BENCHMARK_CAPTURE(search_program, degree64_all, "benchmarks/degree64.toml", "--all all.csv")
    ->Apply(on_one_and_two_threads);
BENCHMARK_CAPTURE(search_program, endpoints, "examples/endpoints.toml", "")->Apply(on_one_and_two_threads);
BENCHMARK_CAPTURE(search_program, cluster, "examples/cluster.toml", "")->Apply(on_two_threads);
BENCHMARK_CAPTURE(search_program, cluster_by_family, "examples/cluster.toml", "--by-family families.csv")
    ->Apply(on_two_threads);
BENCHMARK_CAPTURE(search_program, ai_cluster, "examples/ai_cluster.toml", "")->Apply(on_two_threads);
BENCHMARK_CAPTURE(search_program, ai_cluster_131k, "benchmarks/ai_cluster_131k.toml", "")
    ->Apply(on_two_threads);
BENCHMARK_CAPTURE(search_program, pruning, "benchmarks/pruning.toml", "")->Apply(on_two_threads);
BENCHMARK_CAPTURE(search_program, pruning_off, "benchmarks/pruning.toml", "--no-prune")
    ->Apply(on_two_threads);
BENCHMARK(igraph_degree24)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace topofront::bench
