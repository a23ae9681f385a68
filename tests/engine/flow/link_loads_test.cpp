#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "engine/analysis/throughput.hpp"
#include "engine/flow/link_loads.hpp"
#include "engine/graph/bfs.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// Lists every shortest path between every two hosts.
std::vector<double> loads_by_listing(const Graph& graph, const std::vector<Count>& endpoints) {
  std::vector<double> loads(graph.arcs());
  Bfs bfs(graph);
  for (Node target = 0; target < graph.hosts(); ++target) {
    bfs.run(target);
    for (Node source = 0; source < graph.hosts(); ++source) {
      std::vector<std::vector<Count>> paths = {{}};
      for (Node left = bfs.distance(source); left > 0; --left) {
        std::vector<std::vector<Count>> longer;
        for (const auto& path : paths) {
          const Node at = path.empty() ? source : graph.target(path.back());
          for (Count arc = graph.first_arc(at); arc < graph.first_arc(at + 1); ++arc) {
            if (bfs.distance(graph.target(arc)) == left - 1) longer.emplace_back(path).push_back(arc);
          }
        }
        paths = longer;
      }
      const auto traffic = static_cast<double>(endpoints.empty() ? 1 : endpoints[source] * endpoints[target]);
      for (const auto& path : paths) {
        for (const Count arc : path) loads[arc] += traffic / static_cast<double>(paths.size());
      }
    }
  }
  return loads;
}

}  // namespace

TEST_CASE("link loads are those of listing every shortest path, with symmetry or without") {
  const std::string name =
      GENERATE("mesh:dims=5x4x2", "torus:dims=20x3", "hyperx:dims=4x3,trunks=2x3", "symplectic:M=2,n=3",
               "slimfly:q=4", "polarfly:q=5", "polarfly:q=4", "polarstar:q=2,d=3", "bundlefly:q=3,s=5",
               "dragonfly:a=3,g=7,t=2,arrangement=relative", "jellyfish:size=70,d=3", "jellyfish:size=60,d=9",
               "dragonfly:a=5,g=4,t=11", "hyperx:dims=3x4x2,trunks=2x1x3",
               "fattree:k=6,levels=3,leaves=14,uplinks=2", "fattree:k=4,levels=4", "megafly:k=6,groups=4");
  INFO(name);
  Analysis analysis = analyse(name);
  const Graph& graph = analysis.graph();
  const std::vector<Symmetry> symmetries = analysis.topology().symmetries();
  const std::vector<double> expected = loads_by_listing(graph, {});
  CHECK_THAT(link_loads(graph, {}).of_arc, Catch::Matchers::Approx(expected).epsilon(1e-12));
  CHECK_THAT(link_loads(graph, {symmetries}).of_arc, Catch::Matchers::Approx(expected).epsilon(1e-12));
  for (const auto& used : {symmetries, std::vector<Symmetry>()}) {
    CHECK_THAT(link_loads(graph, {.symmetries = used, .is_short = analysis.paths()->diameter <= 3}).of_arc,
               Catch::Matchers::Approx(expected).epsilon(1e-12));
  }
  std::vector<Count> endpoints(graph.hosts());
  Dice dice(9);
  for (Count& count : endpoints) count = dice(1, 4);
  CHECK_THAT(link_loads(graph, {.endpoints = endpoints}).of_arc,
             Catch::Matchers::Approx(loads_by_listing(graph, endpoints)).epsilon(1e-12));

  // The ceilings must hold by themselves, not because the value is clipped to them.
  for (const Count p : {1, 3, 20}) {
    const double busiest = *std::max_element(expected.begin(), expected.end());
    const double truth =
        std::min(1.0, static_cast<double>(graph.hosts() * p - 1) / static_cast<double>(p * p) / busiest);
    CHECK(analyse(name).facet<Throughput>().ceiling(p).to_double() >= truth * (1 - 1e-12));
    CHECK(analysis.facet<Throughput>().even_split(p).number->to_double() == Approx(truth).epsilon(1e-12));
    CHECK(analysis.facet<Throughput>().any_routing_bound(p).number->to_double() >= truth * (1 - 1e-12));
  }
}

TEST_CASE("link loads are the same on any number of threads and any vector target") {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  Analysis analysis = analyse("jellyfish:size=500,d=7");
  const auto on_threads = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return link_loads(analysis.graph(), {}).of_arc; });
  };
  const std::vector<double> expected = on_threads(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK(on_threads(4) == expected);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE(
    "the method for short paths agrees with the general one on a large graph, on any number of threads") {
  Analysis analysis = analyse("jellyfish:size=2400,d=60");
  const auto on_threads = [&](int threads) {
    return tbb::task_arena(threads).execute(
        [&] { return link_loads(analysis.graph(), {.is_short = true}).of_arc; });
  };
  const std::vector<double> general = link_loads(analysis.graph(), {}).of_arc;
  CHECK((on_threads(1) == on_threads(2)));
  CHECK(std::equal(general.begin(), general.end(), on_threads(2).begin(),
                   [](double a, double b) { return std::abs(a / b - 1) < 1e-13; }));
  const double busiest = *std::max_element(general.begin(), general.end());
  CHECK(analysis.facet<Throughput>().even_split(50).number->to_double() ==
        Approx((2400 * 50 - 1) / (2500 * busiest)).epsilon(1e-12));
}

TEST_CASE("more shortest paths than a double can count still split evenly") {
  // A chain of 600 trunks of 4 links has 4^600 paths from end to end.
  std::vector<Edge> edges;
  for (Node node = 0; node < 600; ++node) edges.insert(edges.end(), 4, {node, node + 1});
  const std::vector<double> loads = link_loads(Graph(601, edges, 601), {}).of_arc;
  CHECK(*std::max_element(loads.begin(), loads.end()) == Approx(300.0 * 301 / 4).epsilon(1e-12));
}

TEST_CASE("loads do not change when there come to be too many paths for a double") {
  // A trunk of k links multiplies the paths through it by k, and leaves the traffic between nodes as it is.
  // Every tenth node also has a spur, and the ends of the spurs host nothing.
  const auto traffic_with = [](Node trunk, const LoadRequest& request) {
    std::vector<Edge> edges;
    for (Node node = 0; node < 700; ++node) edges.insert(edges.end(), trunk, {node, node + 1});
    for (Node spur = 0; spur < 70; ++spur) edges.emplace_back(10 * spur, 701 + spur);
    const Graph graph(771, edges, 701);
    const LinkLoads loads = link_loads(graph, request);
    CHECK(loads.sampled == (request.exact_work == 1));
    std::vector<double> traffic;
    for (Node node = 0; node < 700; ++node)
      traffic.push_back(loads.of_arc[graph.find_arc(node, node + 1)] * trunk);
    return traffic;
  };
  std::vector<Count> endpoints(701);
  Dice dice(3);
  for (Count& count : endpoints) count = dice(1, 5);
  for (const LoadRequest& request :
       {LoadRequest{}, LoadRequest{.endpoints = endpoints}, LoadRequest{.exact_work = 1}})
    CHECK_THAT(traffic_with(3, request), Catch::Matchers::Approx(traffic_with(1, request)).epsilon(1e-12));
}

TEST_CASE("more shortest paths than can be counted at all are refused") {
  std::vector<Edge> edges;
  for (Node node = 0; node < 2500; ++node) edges.insert(edges.end(), 100, {node, node + 1});
  CHECK_THAT(refusal([&] { link_loads(Graph(2501, edges, 2501), {}); }), Contains("10^4900"));
}

}  // namespace topofront::test
