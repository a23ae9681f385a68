#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>

#include "engine/cuts/spectrum.hpp"
#include "engine/flow/link_loads.hpp"
#include "engine/graph/bfs.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

Settings with_capacity(const std::string& link_class, const Rational& capacity) {
  Settings changed;
  set_capacity(changed.model.capacities, registry(), link_class, capacity);
  return changed;
}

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

TEST_CASE("the bisection of small networks is the least of all, and the lower bound is no more") {
  const std::string name = GENERATE(
      "mesh:dims=5x3", "torus:dims=5x3", "torus:dims=7x2", "hyperx:dims=5x3,trunks=1x2", "hyperx:dims=3x2x2",
      "hyperx:dims=5x3", "hyperx:dims=2x7", "symplectic:M=1,n=3", "polarfly:q=3", "polarstar:q=2,d=0",
      "jellyfish:size=16,d=3", "jellyfish:size=15,d=6", "xpander:d=3,lift=4", "dragonfly:a=3,g=5,t=2",
      "dragonfly:a=2,h=3,arrangement=helix", "fattree:k=8,levels=2,leaves=7,uplinks=3",
      "fattree:k=4,levels=3,leaves=5", "megafly:k=4,groups=3");
  for (const Settings& with : {settings(), plain_settings(), with_capacity("global", Rational(5, 2)),
                               with_capacity("core", Rational(1, 2)), with_capacity("link", 3)}) {
    INFO(name);
    Analysis analysis = analyse(name, with);
    const Rational least = least_bisection(analysis);
    const CutBounds before = analysis.bandwidth().host_cut().bounds();
    CHECK((before.least <= least && least <= *before.most));
    CHECK(analysis.bandwidth().host_cut().best().str() == least.str());
    CHECK(*analysis.bandwidth().host_cut().lower().number <= least);
    CHECK(*analysis.bandwidth().host_cut().lower().number > 0);
  }
}

TEST_CASE("known bisections are found, and proved where a proof is known") {
  const auto cut_of = [](const std::string& name) {
    return *evaluate(design(name), {&metric_named("bisection")}, settings()).values[0];
  };
  for (const auto& [name, cut] :
       {std::pair("hypercube:n=10", "512"), std::pair("hypercube:n=50", "562949953421312"),
        std::pair("torus:dims=16x16x16", "512"), std::pair("fattree:k=36,levels=3", "5832"),
        std::pair("hyperx:dims=8x6,trunks=1x2", "96")}) {
    CHECK(cut_of(name).str() == cut);
    CHECK(!cut_of(name).estimated);
  }
  CHECK(*cut_of("slimfly:q=5").number <= 65);
  CHECK(*cut_of("slimfly:q=13").number <= 1105);
  CHECK(cut_of("slimfly:q=13").estimated);
  CHECK(std::stoi(metric_of("slimfly:q=13", "bisection_lower")) >= 1098);
  CHECK(metric_of("fattree:k=36,levels=3", "bisection_ratio") == "1");
  for (const auto& [arrangement, doubled] :
       {std::pair("absolute", "24"), std::pair("relative", "28"), std::pair("circulant", "32"),
        std::pair("helix", "30"), std::pair("nautilus", "28")}) {
    const std::string name = fmt::format("dragonfly:a=4,h=2,arrangement={}", arrangement);
    CHECK(metric_of(name, "bisection") == "20");
    CHECK(metric_of(name, "bisection", with_capacity("global", 2)) == doubled);
  }
}

TEST_CASE("the spectral bound lies just under the known eigenvalue") {
  const std::vector<Count> unit = {1};
  for (const auto& [name, eigenvalue] : {std::pair("hypercube:n=6", 2.0), std::pair("slimfly:q=5", 5.0),
                                         std::pair("torus:dims=40", 2 - 2 * std::cos(M_PI / 20)),
                                         std::pair("hyperx:dims=9", 9.0), std::pair("hypercube:n=1", 2.0)}) {
    const double bound = proved_connectivity(analyse(name).graph(), unit, 0);
    CHECK(bound <= eigenvalue);
    CHECK(bound > eigenvalue * 0.9999);
  }
}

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
  CHECK_THAT(link_loads(graph, {}).of_arc, Catch::Approx(expected).epsilon(1e-12));
  CHECK_THAT(link_loads(graph, {symmetries}).of_arc, Catch::Approx(expected).epsilon(1e-12));
  for (const auto& used : {symmetries, std::vector<Symmetry>()}) {
    CHECK_THAT(link_loads(graph, {.symmetries = used, .is_short = analysis.paths()->diameter <= 3}).of_arc,
               Catch::Approx(expected).epsilon(1e-12));
  }
  std::vector<Count> endpoints(graph.hosts());
  Dice dice(9);
  for (Count& count : endpoints) count = dice(1, 4);
  CHECK_THAT(link_loads(graph, {.endpoints = endpoints}).of_arc,
             Catch::Approx(loads_by_listing(graph, endpoints)).epsilon(1e-12));

  // The ceilings must hold by themselves, not because the value is clipped to them.
  for (const Count p : {1, 3, 20}) {
    const double busiest = *std::max_element(expected.begin(), expected.end());
    const double truth =
        std::min(1.0, static_cast<double>(graph.hosts() * p - 1) / static_cast<double>(p * p) / busiest);
    CHECK(analyse(name).bandwidth().even_split_ceiling(p).to_double() >= truth * (1 - 1e-12));
    CHECK(analysis.bandwidth().throughput(p).number->to_double() == Approx(truth).epsilon(1e-12));
    CHECK(analysis.bandwidth().throughput_bound(p).number->to_double() >= truth * (1 - 1e-12));
  }
}

TEST_CASE("the reference throughputs are reproduced") {
  for (const Record& expected : reference("throughput.csv")) {
    INFO(expected.at("design"));
    for (const Settings* with : {&settings(), &plain_settings()}) {
      CHECK(std::stod(metric_of(expected.at("design"), "throughput", *with)) ==
            Approx(std::stod(expected.at("throughput"))).epsilon(1e-11));
    }
  }
  CHECK(evaluate(design("mesh:mu=4,n=2"), {&metric_named("throughput")}, settings()).values[0]->number ==
        Rational(10, 13));
  CHECK(metric_of("hypercube:n=6,p=6", "throughput", with_capacity("link", 2)) ==
        Rational(2 * 383, 36 * 32).str());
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
  CHECK(analysis.bandwidth().throughput(50).number->to_double() ==
        Approx((2400 * 50 - 1) / (2500 * busiest)).epsilon(1e-12));
}

TEST_CASE("more shortest paths than a double can count still split evenly") {
  // A chain of 600 trunks of 4 links has 4^600 paths from end to end.
  std::vector<Edge> edges;
  for (Node node = 0; node < 600; ++node) edges.insert(edges.end(), 4, {node, node + 1});
  const std::vector<double> loads = link_loads(Graph(601, edges, 601), {}).of_arc;
  CHECK(*std::max_element(loads.begin(), loads.end()) == Approx(300.0 * 301 / 4).epsilon(1e-12));
}

TEST_CASE("past the limit on work, throughput is sampled, is marked, and errs low") {
  Settings sampling;
  sampling.exact_load_work = 3000 * 8 * 750;
  const Value value =
      *evaluate(design("jellyfish:size=3000,d=8"), {&metric_named("throughput")}, sampling).values[0];
  CHECK(value.estimated);
  const double ratio =
      value.number->to_double() / std::stod(metric_of("jellyfish:size=3000,d=8", "throughput"));
  CHECK((0.75 < ratio && ratio < 1));
}

}  // namespace topofront::test
