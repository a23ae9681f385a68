// The distance kernel beside igraph, on graphs that carry no formula or symmetry.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <numeric>
#include <random>

#include "api/registry.hpp"
#include "benchmarks/peer.hpp"
#include "engine/distances/distances.hpp"

namespace topofront::bench {
namespace {

/// The design's links alone, as a file would give them.
Graph bare_graph(const std::string& design, bool shuffled) {
  const Registry registry = builtin_families();
  const Graph built(*parse_design(registry, design).shape.build());
  std::vector<Node> label(built.nodes());
  std::iota(label.begin(), label.end(), 0);
  if (shuffled) std::shuffle(label.begin(), label.end(), std::mt19937(1));
  std::vector<Edge> edges;
  for (Node node = 0; node < built.nodes(); ++node) {
    for (const Node next : built.neighbours(node)) {
      if (next > node) edges.emplace_back(label[node], label[next]);
    }
  }
  return {built.nodes(), edges, built.nodes()};
}

void kernel(benchmark::State& state, const std::string& design) {
  const Graph graph = bare_graph(design, state.range(0) == 1);
  const std::vector<Source> sources = source_orbits(graph, {});
  tbb::task_arena(static_cast<int>(state.range(1))).execute([&] {
    while (state.KeepRunning()) benchmark::DoNotOptimize(distance_histogram(graph, sources, kUnbounded));
  });
  state.counters["node_links"] =
      benchmark::Counter(static_cast<double>(graph.nodes()) * static_cast<double>(graph.arcs()) / 2,
                         benchmark::Counter::kIsIterationInvariantRate);
}

void igraph(benchmark::State& state, const std::string& design) {
  const Graph graph = bare_graph(design, false);
  PeerGraph peer(graph);
  Histogram found;
  while (state.KeepRunning()) found = peer.histogram();
  if (found != distance_histogram(graph, source_orbits(graph, {}), kUnbounded))
    state.SkipWithError("igraph disagrees");
}

bool register_kernels() {
  const auto add = [](const std::string& design, const std::vector<std::vector<std::int64_t>>& arguments,
                      bool with_peer) {
    benchmark::RegisterBenchmark(fmt::format("kernel/{}", design).c_str(), kernel, design)
        ->ArgNames({"shuffled", "threads"})
        ->ArgsProduct(arguments)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    if (with_peer)
      benchmark::RegisterBenchmark(fmt::format("igraph/{}", design).c_str(), igraph, design)
          ->Iterations(1)
          ->Unit(benchmark::kMillisecond);
  };
  for (const char* design :
       {"jellyfish:size=16384,d=16", "torus:dims=32x32x16", "dragonfly:a=32,h=16", "slimfly:q=43"})
    add(design, {{0, 1}, {1, 2}}, true);
  for (const char* tenfold :
       {"jellyfish:size=163840,d=16", "torus:dims=64x64x40", "dragonfly:a=70,h=34", "slimfly:q=137"})
    add(tenfold, {{1}, {1}}, false);
  add("torus:dims=100000", {{0}, {1}}, true);
  return true;
}

const bool kRegistered = register_kernels();

}  // namespace
}  // namespace topofront::bench
