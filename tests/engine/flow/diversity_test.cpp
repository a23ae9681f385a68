// Counts of paths against plain enumeration.
#include <tbb/task_arena.h>

#include <set>

#include "engine/flow/disjoint_paths.hpp"
#include "engine/flow/multiplicity.hpp"
#include "families/algebra/counting.hpp"
#include "tests/support/flows.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// A link, by its ends in order and its place among parallel ones.
using LinkName = std::tuple<Node, Node, Count>;
using Walk = std::vector<LinkName>;

LinkName link_of(const Graph& graph, Node from, Count arc) {
  const Node to = graph.target(arc);
  return {std::min(from, to), std::max(from, to), arc - graph.find_arc(from, to)};
}

/// All with exactly so many hops.
std::vector<Walk> walks(const Graph& graph, Node from, Node to, Count hops) {
  if (hops == 0) return std::vector<Walk>(from == to ? 1 : 0);
  std::vector<Walk> found;
  for (Count arc = graph.first_arc(from); arc < graph.first_arc(from + 1); ++arc) {
    for (Walk& rest : walks(graph, graph.target(arc), to, hops - 1)) {
      rest.push_back(link_of(graph, from, arc));
      found.push_back(rest);
    }
  }
  return found;
}

/// By exact sums, one source at a time.
std::map<Rational, Wide> plain_spread(const Graph& graph) {
  std::map<Rational, Wide> pairs;
  Bfs bfs(graph);
  for (Node source = 0; source < graph.hosts(); ++source) {
    std::vector<Rational> paths(graph.nodes());
    paths[source] = 1;
    for (const Node node : bfs.run(source)) {
      for (const Node before : graph.neighbours(node)) {
        if (bfs.distance(before) + 1 == bfs.distance(node)) paths[node] = paths[node] + paths[before];
      }
    }
    for (Node host = 0; host < graph.hosts(); ++host) {
      if (host != source) ++pairs[paths[host]];
    }
  }
  return pairs;
}

Rational mean_of(const std::map<Rational, Wide>& spread) {
  Rational sum = 0;
  Wide all = 0;
  for (const auto& [paths, pairs] : spread) {
    sum = sum + paths * pairs;
    all += pairs;
  }
  return sum / all;
}

bool meets(const Walk& walk, const std::set<LinkName>& links) {
  return std::ranges::any_of(walk, [&](const LinkName& link) { return links.contains(link); });
}

/// The most of the walks that share no link with each other or with `used`, by trying all choices.
Count most_disjoint(std::span<const Walk> walks, const std::set<LinkName>& used = {}) {
  Count most = 0;
  for (size_t i = 0; i < walks.size(); ++i) {
    if (meets(walks[i], used)) continue;
    std::set<LinkName> more = used;
    more.insert(walks[i].begin(), walks[i].end());
    most = std::max(most, 1 + most_disjoint(walks.subspan(i + 1), more));
  }
  return most;
}

/// The links that were taken hold that many paths, among them as many shortest ones as there can be, and
/// leave room for no other.
bool is_sound(const Graph& graph, const DisjointPaths& finder, Edge ends, Count shortest, Count paths) {
  std::set<LinkName> taken;
  std::set<LinkName> free;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc)
      (finder.is_taken(arc) ? taken : free).insert(link_of(graph, node, arc));
  }
  const std::vector<Walk> direct = walks(graph, ends.first, ends.second, shortest);
  std::vector<Walk> all = walks(graph, ends.first, ends.second, shortest + 1);
  all.insert(all.end(), direct.begin(), direct.end());
  return most_disjoint(all, free) == paths && most_disjoint(direct, free) == most_disjoint(direct) &&
         most_disjoint(all, taken) == 0;
}

}  // namespace

TEST_CASE("path multiplicity counts every shortest path, with parallel links apart") {
  Dice dice(71);
  for (int trial = 0; trial < 60; ++trial) {
    const Graph graph = random_network(dice, dice(2, 7), dice(0, 2));
    std::map<Rational, Wide> truth;
    Bfs bfs(graph);
    for (Node from = 0; from < graph.hosts(); ++from) {
      for (const Node to : bfs.run(from).subspan(1)) {
        if (to < graph.hosts()) ++truth[std::ssize(walks(graph, from, to, bfs.distance(to)))];
      }
    }
    const PathSpread found = path_multiplicity(graph, {}, true);
    CHECK((found.pairs == truth && found.mean == mean_of(truth) && !found.is_estimate));
  }
}

TEST_CASE("each kernel gives the same counts, with symmetry or without") {
  const std::string name =
      GENERATE("jellyfish:size=90,d=9", "kautz:b=4,n=3", "hyperx:dims=4x3x3,trunks=2x1x3",
               "fattree:k=6,levels=3", "twisted:dims=6x3x3", "orthogonal:M=2,n=3");
  INFO(name);
  Analysis analysis = analyse(name);
  const std::map<Rational, Wide> truth = plain_spread(analysis.graph());
  for (const std::vector<Symmetry>& symmetries : {analysis.topology().symmetries(), {}}) {
    for (const bool is_short : {false, analysis.paths()->diameter <= 3}) {
      const LoadRequest request{.symmetries = symmetries, .is_short = is_short};
      CHECK(path_multiplicity(analysis.graph(), request, true).pairs == truth);
      CHECK(path_multiplicity(analysis.graph(), request, false).mean == mean_of(truth));
    }
  }
}

TEST_CASE("counts of paths past 2^53 stay exact") {
  // A chain of bundles, of which the nodes at one end are no hosts. Sources in the middle stay below 2^53.
  Dice dice(72);
  const Node length = GENERATE(50, 150);
  std::vector<Edge> edges;
  for (Node node = 0; node < length; ++node) edges.insert(edges.end(), dice(1, 5), {node, node + 1});
  const Graph chain(length + 1, edges, length - 3);
  const std::map<Rational, Wide> truth = plain_spread(chain);
  REQUIRE(truth.rbegin()->first > Wide{1} << 53);
  for (const int threads : {1, 2}) {
    const PathSpread found =
        tbb::task_arena(threads).execute([&] { return path_multiplicity(chain, {}, true); });
    CHECK((found.pairs == truth && found.mean == mean_of(truth)));
  }
  Rational paths = 0;
  for (Count x = -50; x <= 50; ++x) {
    for (Count y = -50; y <= 50; ++y) paths = paths + binomial(std::abs(x) + std::abs(y), std::abs(x));
  }
  CHECK(metric_of("torus:dims=101x101", "path_multiplicity") == ((paths - 1) / (101 * 101 - 1)).str());
}

TEST_CASE("path multiplicity is sampled past the limit on work, and says so") {
  Settings hurried = settings();
  hurried.exact_load_work = 1;
  Analysis analysis = analyse("jellyfish:size=900,d=8", hurried);
  const Value sampled = metric_named("path_multiplicity").evaluate({analysis, 1});
  CHECK(sampled.estimated);
  CHECK(sampled.number->to_double() ==
        Approx(mean_of(plain_spread(analysis.graph())).to_double()).epsilon(0.02));
}

TEST_CASE("hosts that nothing joins have no paths, and leave the means empty") {
  const Graph halves(4, std::vector<Edge>{{0, 1}, {2, 3}, {2, 3}}, 4);
  const std::map<Rational, Wide> expected = {{0, 8}, {1, 2}, {2, 2}};
  CHECK(path_multiplicity(halves, {}, true).pairs == expected);
  CHECK(disjoint_paths(halves, 1, kUnbounded).pairs == expected);
  Analysis analysis(halves, settings());
  for (const char* metric : {"path_multiplicity", "disjoint_paths"}) {
    CHECK(!metric_named(metric).evaluate({analysis, 1}).number);
    CHECK(metric_of("single:n=4", metric).empty());
  }
}

TEST_CASE("disjoint paths share no link, are short enough, and leave room for no other") {
  Dice dice(73);
  for (int trial = 0; trial < 80; ++trial) {
    // On these two, a path that is taken first can block another.
    const Graph graph = trial < 2 ? analyse(trial == 0 ? "twisted:dims=8x4" : "kautz:b=2,n=4").graph()
                                  : random_network(dice, dice(2, 8), dice(0, 2));
    DisjointPaths finder(graph);
    Bfs bfs(graph);
    std::map<Rational, Wide> all;
    for (Node to = 0; to < graph.hosts(); ++to) {
      finder.aim_at(to);
      for (const Node from : bfs.run(to).subspan(1)) {
        const Count paths = finder.count_from(from);
        REQUIRE(is_sound(graph, finder, {from, to}, bfs.distance(from), paths));
        if (from < graph.hosts()) ++all[paths];
      }
    }
    const PathSpread found = disjoint_paths(graph, trial, kUnbounded);
    CHECK((found.pairs == all && found.mean == mean_of(all) && found.is_estimate));
  }
}

TEST_CASE("greedy paths are the most there are in the textbook networks") {
  CHECK(metric_of("hypercube:n=6", "disjoint_paths") == metric_of("hypercube:n=6", "mean_path"));
  CHECK(metric_of("fattree:k=16,levels=3", "disjoint_paths") == "8");
  CHECK(metric_of("hyperx:dims=9,trunks=2", "disjoint_paths") == "16");
  // Of the Hoffman-Singleton graph's 49 other nodes, 7 are neighbours with no triangle, and the rest have 7
  // paths.
  CHECK(metric_of("slimfly:q=5", "disjoint_paths") == Rational(7 + 42 * 7, 49).str());
}

TEST_CASE("a sample of disjoint paths is near the mean of all pairs, on any number of threads") {
  Analysis analysis = analyse("dragonfly:a=6,h=4");
  const Graph& graph = analysis.graph();
  DisjointPaths finder(graph);
  double all = 0;
  for (Node to = 0; to < graph.hosts(); ++to) {
    finder.aim_at(to);
    for (Node from = 0; from < graph.hosts(); ++from)
      all += from == to ? 0 : static_cast<double>(finder.count_from(from));
  }
  const PathSpread sample = disjoint_paths(graph, 1, kUnbounded);
  CHECK(sample.mean.to_double() == Approx(all / graph.hosts() / (graph.hosts() - 1)).epsilon(0.02));
  CHECK(tbb::task_arena(1).execute([&] { return disjoint_paths(graph, 1, kUnbounded); }).pairs ==
        sample.pairs);
  CHECK(disjoint_paths(graph, 2, kUnbounded).pairs != sample.pairs);
}

}  // namespace topofront::test
