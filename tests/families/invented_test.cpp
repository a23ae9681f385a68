// The families whose wirings come from seeded steps: polarity, and the optimal Dragonfly arrangement.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/digest.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/graph/bfs.hpp"
#include "families/fitting/fit_degree.hpp"
#include "families/fitting/plane_part.hpp"
#include "families/groups/optimal_arrangement.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

void check_fitted(const Graph& graph, Count nodes, Count degree) {
  if (graph.degrees() != Degrees{nodes * degree / 2, degree - nodes * degree % 2, degree} ||
      count_parallel_links(graph) > 0 || !joins_hosts(graph))
    FAIL(nodes << " nodes of degree " << degree);
}

Rational number_of(const std::string& name, const char* metric) {
  return Rational::parse(metric_of(name, metric)).value();
}

}  // namespace

TEST_CASE("a polarity graph exists at every size and degree, and so does a fit of any graph") {
  Dice dice(176);
  for (Count nodes = 3; nodes <= 44; ++nodes) {
    for (Count degree = 2; degree < nodes; ++degree) {
      check_fitted(polarity_graph(nodes, degree), nodes, degree);
      LooseGraph loose(nodes, degree);
      for (Count left = dice(0, 2) * nodes * degree / 2; left > 0; --left) {
        const auto [u, v] = Edge(dice(0, nodes - 1), dice(0, nodes - 1));
        if (loose.can_link(u, v)) loose.link(u, v);
      }
      Random random(degree);
      fit_degree(loose, degree, random);
      check_fitted(loose.graph(), nodes, degree);
    }
  }
  for (int trial = 0; trial < 30; ++trial) {
    const Count nodes = dice(45, 1500);
    const Count degree = dice(2, 44);
    CHECK(check_shape(design(fmt::format("polarity:size={},d={}", nodes, degree)).shape).empty());
    check_fitted(polarity_graph(nodes, degree), nodes, degree);
  }
}

TEST_CASE("the plane has diameter 2, and keeps it with its parabolas cloned") {
  for (const Count q : {2, 3, 4, 5, 8, 9, 11}) {
    for (const Count clones : {Count{0}, Count{1}, q, q + 1, 2 * q}) {
      const Count nodes = q * q + q + 1 + clones;
      const Count degree = std::min(q + 1 + 2 * ceil_div(clones, q), nodes - 1);
      Random random(1);
      INFO("q = " << q << ", " << clones << " clones");
      CHECK(bfs_histogram(fitted_plane({q, PlanePart::Kind::parabolas}, nodes, degree, random).graph())
                .size() == 3);
    }
  }
}

TEST_CASE("polarity beats Jellyfish at the sizes that a search tries") {
  Dice dice(177);
  for (int trial = 0; trial < 25; ++trial) {
    const Count degree = 2 * dice(6, 16);
    const std::string size =
        fmt::format(":size={},d={}", dice(degree * degree / 4, 3 * degree * degree), degree);
    INFO(size);
    CHECK(number_of("polarity" + size, "mean_path") < number_of("jellyfish" + size, "mean_path"));
  }
}

TEST_CASE("a search tries polarity where it helps, unless both size and d have a range") {
  using Names = std::vector<std::string>;
  CHECK(feasible_of("[families.polarity]\nd = 6\n[constraints]\nnodes = { min = 101 }") ==
        Names{"polarity:size=101,d=6"});
  CHECK(feasible_of("[families.polarity]\nd = 5\n[constraints]\nnodes = { min = 101 }").empty());
  CHECK(feasible_of("[families.polarity]\nd = 5\nsize = 101") == Names{"polarity:size=101,d=5"});
  CHECK_THAT(feasible_of("[parameters]\nd = 7\nsize = 30\n[constraints]\nnodes = { min = 30, max = 30 "
                         "}\ndegree = { min = 7, max = 8 }"),
             VectorContains<std::string>("polarity:size=30,d=7") &&
                 !VectorContains<std::string>("polarity:size=30,d=8"));
}

TEST_CASE("a name that seeded steps wire stands for the same links in every release") {
  const auto [name, expected] = GENERATE(
      table<std::string, std::string>({{"polarity:size=100,d=10", "f4a012fe90db7f45"},
                                       {"polarity:size=333,d=5", "771e024030564e8e"},
                                       {"polarity:size=1000,d=39", "951d9b6a2bbc6993"},
                                       {"polarity:size=1093,d=33", "c959b76642959d75"},
                                       {"polarity:size=1344,d=30", "187e99c43a75ed26"},
                                       {"polarity:size=2048,d=32", "ad02bda4e4400af6"},
                                       {"dragonfly:a=4,h=2,arrangement=optimal", "b57f35ce9d802c85"},
                                       {"dragonfly:a=3,h=5,arrangement=optimal", "55c04ab79fdabf8f"},
                                       {"dragonfly:a=8,h=4,arrangement=optimal", "d7ee67723c543f1d"}}));
  const Graph graph = analyse(name).graph();
  CHECK(digest(fmt::format("{}", fmt::join(graph.targets(), " "))).substr(0, 16) == expected);
}

TEST_CASE("the optimal arrangement meets the bound while h is at most a, and beats no bound") {
  for (Count a = 1; a <= 6; ++a) {
    for (Count h = 1; h <= (a == 3 ? 5 : a); ++h) {
      const std::string name = fmt::format("dragonfly:a={},h={},arrangement=optimal", a, h);
      INFO(name);
      Analysis analysis = analyse(name);
      const Histogram pairs = bfs_histogram(analysis.graph());
      CHECK(text_of(analysis.histogram()) == text_of(pairs));
      const Wide at_two = pairs.size() > 2 ? pairs[2] : 0;
      const Count bound = a * (a * h + 1) * (2 * h * (a - 1) + h * std::min(h - 1, (a - 1) * (a - 1)));
      CHECK((h <= a ? at_two == bound : at_two <= bound));
      if (h % 2 == 1) CHECK(check_shape(analysis.shape()).empty());
    }
  }
}

TEST_CASE("no other way to wire all groups alike has shorter paths, or as short ones and more throughput") {
  const auto [a, h] = GENERATE(table<Count, Count>({{2, 3}, {3, 2}, {4, 2}}));
  const Count g = a * h + 1;
  const auto scores = [](Analysis analysis) {
    return std::pair(analysis.paths()->mean,
                     1 / *metric_named("throughput").evaluate({analysis, 100}).number);
  };
  const auto own = scores(analyse(fmt::format("dragonfly:a={},h={},arrangement=optimal", a, h)));
  std::vector<Count> holders(g);
  for (Count k = 1; k < g; ++k) holders[k] = (k - 1) / h;
  std::pair<Rational, Rational> best(9, 0);
  do {
    std::vector<Edge> edges;
    for (Count node = 0; node < a * g; ++node) {
      for (Count other = node / a * a; other < node; ++other) edges.emplace_back(other, node);
      for (Count k = 1; node % a == 0 && node / a + k < g; ++k)
        edges.emplace_back(node + holders[k], node + k * a + holders[g - k]);
    }
    const Graph graph(a * g, edges, a * g);
    const Histogram pairs = bfs_histogram(graph);
    if (OptimalArrangement(a, holders).two_hop_pairs() != pairs[2])
      FAIL("the pairs at two hops are miscounted");
    if (summarize_paths(pairs, a * g)->mean <= own.first)
      best = std::min(best, scores(Analysis(graph, settings())));
  } while (std::next_permutation(holders.begin() + 2, holders.end()));
  CHECK(best == own);
}

TEST_CASE("the optimal arrangement is searched only when it is named") {
  const std::string start = "[families.dragonfly]\na = 3\nh = 2\n";
  CHECK(feasible_of(start).size() == 5);
  CHECK(feasible_of(start + "arrangement = 'any'").size() == 5);
  CHECK(feasible_of(start + "arrangement = ['optimal', 'helix']").size() == 2);
  CHECK(feasible_of("[families.dragonfly]\na = 2\nh = '128..130'\narrangement = 'optimal'").size() == 1);
  for (const std::string size : {"a=129,h=1", "a=2,h=129", "a=2,g=259"})
    CHECK_THAT(refusal([&] { design("dragonfly:arrangement=optimal," + size); }), Contains("limited to 128"));
  CHECK_THAT(refusal([] { design("dragonfly:a=4,g=6,arrangement=optimal"); }),
             Contains("absolute or relative"));
}

}  // namespace topofront::test
