// The best routing: beside CLP on the linear program, beside the even split, and within a search.
#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

#include <sstream>

#include "api/registry.hpp"
#include "benchmarks/scratch.hpp"
#include "engine/analysis/flow_stages.hpp"
#include "engine/base/text.hpp"
#include "search/metrics/metric_table.hpp"
#include "tests/support/linear_program.hpp"

namespace topofront::bench {
namespace {

const char* const kSmallJellyfish = "jellyfish:size=128,d=8,p=4";
const char* const kLargeJellyfish = "jellyfish:size=1130,d=35,p=29";

/// Everything from the graph to the value is timed. The argument is the number of threads.
void flow_metric(benchmark::State& state, const char* name, const char* metric, bool use_structure = true) {
  const Registry registry = builtin_families();
  const Settings settings{.use_structure = use_structure};
  const Design design = parse_design(registry, name);
  tbb::task_arena(static_cast<int>(state.range(0))).execute([&] {
    while (state.KeepRunning()) {
      state.PauseTiming();
      Analysis analysis(design.shape, settings);
      analysis.graph();
      state.ResumeTiming();
      const Value value = metric_named(metric).evaluate({analysis, design.p});
      state.counters["value"] = value.number->to_double();
      state.counters["most"] = value.bounds().most.value_or(*value.number).to_double();
    }
  });
}

void flow_solved(benchmark::State& state, const char* name) {
  flow_metric(state, name, "throughput_optimal", false);
}

/// The second argument picks the metric.
void diversity(benchmark::State& state, const char* name) {
  const char* const metric = std::array{"throughput", "path_multiplicity", "disjoint_paths"}[state.range(1)];
  state.SetLabel(metric);
  flow_metric(state, name, metric);
}

void each_diversity_metric(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"threads", "metric"})
      ->ArgsProduct({{2}, {0, 1, 2}})
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

/// Only the solve is timed, and its optimum must lie within our interval.
void flow_clp(benchmark::State& state, ClpSolve::SolveType method) {
  const Registry registry = builtin_families();
  const Settings settings;
  const Design design = parse_design(registry, kSmallJellyfish);
  Analysis analysis(design.shape, settings);
  ClpSimplex program;
  test::load_flow_program(uniform_problem(analysis, false), program);
  program.setMaximumSeconds(600);
  ClpSolve options;
  options.setSolveType(method);
  while (state.KeepRunning()) program.initialSolve(options);
  if (program.hitMaximumIterations()) return state.SetLabel("stopped unfinished");
  const double rate = static_cast<double>(analysis.endpoints(design.p) - 1) /
                      (static_cast<double>(design.p * design.p) * program.objectiveValue());
  const Bounds ours = metric_named("throughput_optimal").evaluate({analysis, design.p}).bounds();
  state.counters["value"] = rate;
  if (rate < ours.least->to_double() - 1e-7 || rate > ours.most->to_double() + 1e-7)
    state.SkipWithError("CLP disagrees");
}

/// examples/cluster.toml, with another floor in place of its own.
void flow_search(benchmark::State& state, const char* floor) {
  const Scratch scratch;
  std::ostringstream example;
  example << std::ifstream(TOPOFRONT_SOURCE "/examples/cluster.toml").rdbuf();
  std::ofstream(scratch.path("c.toml"))
      << replace_all(example.str(), "throughput_optimal = { min = 0.4 }", floor);
  while (state.KeepRunning()) scratch.time_search(state, "c.toml");
  state.counters["peak_MB"] = scratch.peak_megabytes();
}

void flow_threads(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
}

void flow_once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

void flow_on_two_threads(benchmark::internal::Benchmark* benchmark) {
  flow_once(benchmark->ArgName("threads")->Arg(2));
}

BENCHMARK_CAPTURE(flow_metric, optimal_128, kSmallJellyfish, "throughput_optimal")->Apply(flow_threads);
BENCHMARK_CAPTURE(flow_clp, automatic, ClpSolve::automatic)->Apply(flow_once);
BENCHMARK_CAPTURE(flow_clp, barrier, ClpSolve::useBarrierNoCross)->Apply(flow_once);
BENCHMARK_CAPTURE(flow_metric, even_1130, kLargeJellyfish, "throughput")->Apply(flow_threads);
BENCHMARK_CAPTURE(flow_metric, optimal_1130, kLargeJellyfish, "throughput_optimal")->Apply(flow_threads);
BENCHMARK_CAPTURE(flow_metric, worst_1130, kLargeJellyfish, "throughput_worst")->Apply(flow_threads);
BENCHMARK_CAPTURE(flow_solved, nautilus, "dragonfly:a=10,h=10,arrangement=nautilus")
    ->Apply(flow_on_two_threads);
BENCHMARK_CAPTURE(flow_solved, helix, "dragonfly:a=4,h=25,arrangement=helix")->Apply(flow_on_two_threads);
BENCHMARK_CAPTURE(flow_solved, frontier, "dragonfly:a=32,g=74,t=4,p=16")->Apply(flow_on_two_threads);
BENCHMARK_CAPTURE(flow_solved, aurora, "dragonfly:a=32,g=166,t=2,p=16")->Apply(flow_on_two_threads);
BENCHMARK_CAPTURE(diversity, sparse, "jellyfish:size=4096,d=8")->Apply(each_diversity_metric);
BENCHMARK_CAPTURE(diversity, dense, "polarity:size=4096,d=64")->Apply(each_diversity_metric);
BENCHMARK_CAPTURE(diversity, tree, "fattree:k=64,levels=3")->Apply(each_diversity_metric);
BENCHMARK_CAPTURE(diversity, torus, "torus:dims=64x64x64")->Apply(each_diversity_metric);
BENCHMARK_CAPTURE(diversity, mesh, "mesh:mu=200,n=2")->Apply(each_diversity_metric);
BENCHMARK_CAPTURE(flow_search, even, "throughput = { min = 0.4 }")->Apply(flow_once);
BENCHMARK_CAPTURE(flow_search, optimal, "throughput_optimal = { min = 0.4 }")->Apply(flow_once);
BENCHMARK_CAPTURE(flow_search, worst_30, "throughput_worst = { min = 0.3 }")->Apply(flow_once);
BENCHMARK_CAPTURE(flow_search, worst_40, "throughput_worst = { min = 0.4 }")->Apply(flow_once);

}  // namespace
}  // namespace topofront::bench
