#include "mapping/score.hpp"

#include "engine/flow/readers/traffic_file.hpp"
#include "engine/graph/bfs.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// Walks every shortest path, and adds its probability times `weight` to its arcs. Returns the hops.
Node walk_all_paths(const Graph& graph, Node from, Node to, bool by_hop, double weight,
                    std::vector<double>& loads) {
  Bfs bfs(graph);
  bfs.run(to);
  std::vector<std::pair<std::vector<Count>, double>> paths = {{{}, 1}};
  for (Node left = bfs.distance(from); left > 0; --left) {
    decltype(paths) longer;
    for (const auto& [arcs, chance] : paths) {
      const Node at = arcs.empty() ? from : graph.target(arcs.back());
      const size_t first = longer.size();
      for (Count arc = graph.first_arc(at); arc < graph.first_arc(at + 1); ++arc) {
        if (bfs.distance(graph.target(arc)) == left - 1)
          longer.emplace_back(arcs, chance).first.push_back(arc);
      }
      for (size_t i = first; i < longer.size(); ++i)
        longer[i].second /= static_cast<double>(longer.size() - first);
    }
    paths = longer;
  }
  for (const auto& [arcs, chance] : paths) {
    for (const Count arc : arcs)
      loads[arc] += weight * (by_hop ? chance : 1 / static_cast<double>(paths.size()));
  }
  return bfs.distance(from);
}

}  // namespace

TEST_CASE("scores are those of walking every path, under each routing") {
  const std::string name = GENERATE("mesh:dims=4x3x2", "hyperx:dims=3x3,trunks=1x2", "dragonfly:a=3,h=2",
                                    "fattree:k=6,levels=3,leaves=7,uplinks=2", "jellyfish:size=30,d=3");
  const Routing routing = GENERATE(Routing::paths, Routing::ecmp, Routing::valiant);
  Analysis analysis = analyse(name);
  const Machine machine(analysis, 20, routing);
  const Graph& graph = machine.graph;
  Dice dice(12);
  TrafficBuilder builder("", false);
  for (int i = 0; i < 50; ++i)
    builder.add(dice(0, 19), dice(0, 19), static_cast<long double>(dice(1, 1000)), 0);
  const Traffic traffic = builder.finish(20);
  Placement placement(20);
  for (Node& node : placement) node = static_cast<Node>(dice(0, graph.hosts() - 1));

  std::vector<double> loads(graph.arcs());
  Rational dilation;
  Rational longest;
  for (const Flow& flow : traffic.flows) {
    const Node from = placement[flow.from];
    const Node to = placement[flow.to];
    const auto weight = static_cast<double>(flow.weight);
    Rational hops = routing == Routing::valiant
                        ? 0
                        : walk_all_paths(graph, from, to, routing == Routing::ecmp, weight, loads);
    for (Node via = 0; via < graph.hosts() && routing == Routing::valiant && from != to; ++via) {
      hops = hops + Rational(walk_all_paths(graph, from, via, false, weight / graph.hosts(), loads) +
                                 walk_all_paths(graph, via, to, false, weight / graph.hosts(), loads),
                             graph.hosts());
    }
    dilation = dilation + hops * flow.weight;
    longest = std::max(longest, hops);
  }
  INFO(name << ", routing " << static_cast<int>(routing));
  const PlacementScore score = score_placement(traffic, machine, placement);
  CHECK(score.dilation == dilation);
  CHECK(score.mean_dilation == dilation / traffic.total());
  CHECK(score.max_dilation == longest);
  CHECK_THAT(score.loads, Catch::Matchers::Approx(loads).epsilon(1e-12));
  CHECK(score.congestion.to_double() == Approx(*std::max_element(loads.begin(), loads.end())).epsilon(1e-12));
}

TEST_CASE("the reference scores of natural placements are reproduced") {
  const auto folder = extra_data();
  if (!folder) return;
  for (const Record& expected : reference("natural_placement.csv")) {
    const Traffic traffic = load_traffic(expected.at("traffic"), false, kUnbounded, {}, *folder);
    Analysis analysis = analyse(expected.at("design"));
    const Machine machine(analysis, design(expected.at("design")).p, Routing::paths);
    const PlacementScore score = score_placement(traffic, machine, natural_placement(machine, traffic.ranks));
    CHECK(score.dilation.str() == expected.at("dilation"));
    CHECK(score.mean_dilation.str() == expected.at("mean_dilation"));
    CHECK(score.max_dilation.str() == expected.at("max_dilation"));
    CHECK(score.congestion.str() == expected.at("congestion"));
  }
}

}  // namespace topofront::test
