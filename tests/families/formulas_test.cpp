// Formulas at sizes that the conformance checks do not reach.
#include <fmt/format.h>

#include "engine/analysis/flow_stages.hpp"
#include "engine/conformance/conformance.hpp"
#include "engine/flow/flow_formulas.hpp"
#include "engine/flow/solver/flow_solver.hpp"
#include "engine/graph/bfs.hpp"
#include "families/algebra/finite_field.hpp"
#include "families/groups/arrangement.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the published lattices have their published figures") {
  CHECK(metric_of("symplectic:M=2,n=10", "nodes") == "4882813");
  CHECK(metric_of("symplectic:M=2,n=10", "links") == "310546880");
  CHECK(metric_of("symplectic:M=2,n=10", "degree") == "200");
  CHECK(metric_of("symplectic:M=2,n=10", "mean_path") == "8.0000024576");
  CHECK(metric_of("hypercube:n=20", "mean_path") == "10.0000095368");
}

TEST_CASE("ratios follow their definitions") {
  CHECK(metric_of("mesh:mu=4,n=2", "density") == Rational(16, 36).str());
  CHECK(metric_of("mesh:mu=4,n=2", "edge_density") == "0.2");
  CHECK(metric_of("slimfly:q=5", "moore_ratio") == "1");
  CHECK(metric_of("slimfly:q=5", "density").empty());
}

TEST_CASE("huge designs have histograms that add up, and agree with their formulas") {
  const std::string name = GENERATE(
      "hypercube:n=59", "mesh:mu=1000,n=6", "mesh:mu=31622,n=4", "symplectic:M=2,n=25", "symplectic:M=1,n=38",
      "symplectic:M=5000,n=4", "slimfly:q=699999953", "dragonfly:a=1000000,h=999998,arrangement=circulant");
  INFO(name);
  Analysis analysis = analyse(name);
  CHECK(analysis.topology().nodes() >= 1'000'000'000'000'000);
  CHECK(analysis.paths().has_value());
  CHECK(analysis.paths() == summarize_paths(analysis.histogram(), analysis.topology().nodes()));
  CHECK(analysis.histogram()[1] == 2 * analysis.degrees().links);
}

TEST_CASE("Dragonfly distances agree with BFS past the sizes for which they were published") {
  Dice dice(3);
  for (int trial = 0; trial < 12; ++trial) {
    const Count a = trial % 2 == 0 ? dice(17, 26) : dice(2, 6);
    const Count h = trial % 2 == 0 ? dice(2, 4) : dice(17, 30);
    for (const std::string arrangement : {"absolute", "relative", "circulant", "helix", "nautilus"}) {
      if (arrangement == "circulant" && h % 2 == 1) continue;
      CHECK(check_shape(design(fmt::format("dragonfly:a={},h={},arrangement={}", a, h, arrangement)).shape)
                .empty());
    }
  }
}

TEST_CASE("Dragonflies with few links between groups have their distances counted, or closely bounded") {
  Dice dice(4);
  for (int trial = 0; trial < 1500; ++trial) {
    const Count a = dice(1, trial < 1000 ? 8 : 24);
    const Count g = dice(2, trial < 1000 ? 12 : 70);
    const Count t = dice(1, a);
    const bool is_relative = trial % 2 == 0;
    const std::string name = fmt::format("dragonfly:a={},g={},t={},arrangement={}", a, g, t,
                                         is_relative ? "relative" : "absolute");
    INFO(name);
    Analysis analysis = analyse(name);
    const Paths truth = summarize_paths(bfs_histogram(analysis.graph()), a * g).value();
    const PathBounds bounds = analysis.topology().path_bounds().value();
    CHECK((bounds.least.mean <= truth.mean && bounds.least.diameter <= truth.diameter));
    CHECK((!is_relative || (bounds.least == truth && bounds.most == truth)));
    CHECK((a < 20 || g < 50 || truth.mean - bounds.least.mean < Rational(1, 10)));
  }
}

TEST_CASE("a Dragonfly's global links join the ends that its arrangement names") {
  Dice dice(5);
  for (int trial = 0; trial < 200; ++trial) {
    const GlobalWiring wiring{dice(1, 9), dice(2, 12), dice(1, 20),
                              dice.one_in(2) ? Arrangement::absolute : Arrangement::relative};
    const auto [a, g, t, arrangement] = wiring;
    const Count i = dice(0, g - 1);
    std::vector<std::pair<Count, Count>> expected;
    for (Count end = 0; end < wiring.ends(); ++end) {
      const Count k = end % (g - 1);
      const bool is_absolute = arrangement == Arrangement::absolute;
      const Count j = is_absolute ? k + (k < i ? 0 : 1) : (i + k + 1) % g;
      const Count back = is_absolute ? i - (i < j ? 0 : 1) : g - 2 - k;
      expected.emplace_back(end * a / wiring.ends(), j * a + (end - k + back) * a / wiring.ends());
    }
    std::vector<std::pair<Count, Count>> listed;
    for (Count s = 0; s < a; ++s) {
      std::vector<Link> links;
      wiring.links(i * a + s, 0, links);
      for (const Link& link : links) listed.emplace_back(s, link.to);
    }
    CHECK(listed == expected);
  }
}

TEST_CASE("a Bundlefly's symmetries keep its links, and leave twelve orbits for each element of its field") {
  const auto [q, s] =
      GENERATE(table<Count, Count>({{3, 5}, {4, 9}, {5, 13}, {7, 5}, {8, 5}, {9, 9}, {11, 5}}));
  const std::string name = fmt::format("bundlefly:q={},s={}", q, s);
  CHECK(check_shape(design(name).shape).empty());
  CHECK(std::ssize(analyse(name).sources()) == 12 * q);
  CHECK(metric_of(name, "throughput") == metric_of(name, "throughput", plain_settings()));
}

TEST_CASE(
    "no routing of a Bundlefly beats its formula, and with one class of links scarce one nearly meets it") {
  const std::string name = GENERATE("bundlefly:q=3,s=5", "bundlefly:q=4,s=9", "bundlefly:q=5,s=5");
  const Rational local = GENERATE(Rational(1, 20), Rational(1), Rational(20));
  INFO(name << " " << local.str());
  Analysis analysis = analyse(name, plain_settings());
  FlowProblem problem = uniform_problem(analysis, false);
  problem.capacities[0] = local.to_double();
  FlowSolver solver(problem, {});
  solver.solve();
  const std::array<Rational, 2> capacities = {local, 1};
  const double claimed = dynamic_cast<const KnowsFlows&>(analysis.topology())
                             .flow_formulas(capacities)
                             .least_uniform.to_double();
  CHECK(claimed <= solver.bounds().found * (1 + 1e-9));
  CHECK((local == 1 || claimed > 0.99 * solver.bounds().proved));
}

TEST_CASE("distances that would take too long are refused at once") {
  CHECK_THAT(refusal([] { metric_of("dragonfly:a=1000,h=1000,arrangement=nautilus", "mean_path"); }),
             Contains("limit"));
  CHECK_THAT(refusal([] { analyse("symplectic:M=2,n=10", plain_settings()).histogram(); }),
             Contains("limit"));
  CHECK_THAT(refusal([] { analyse("mesh:mu=1000000000000,n=1").histogram(); }), Contains("limit"));
}

TEST_CASE("prime powers are told from other numbers") {
  const auto by_division = [](Count q) -> Count {
    Count prime = 2;
    while (q % prime != 0 && prime * prime <= q) ++prime;
    if (q % prime != 0) return q;
    while (q % prime == 0) q /= prime;
    return q == 1 ? prime : 0;
  };
  std::vector<Count> orders = {25'326'001, 41 * 41 * 41 * 41, 43 * 43 * 43 * 43 * 43, 1'999'999'973,
                               1'999'999'975};
  for (Count q = 2; q < 80'000; ++q) orders.push_back(q);
  CHECK(std::all_of(orders.begin(), orders.end(),
                    [&](Count q) { return characteristic_of(q) == by_division(q); }));
}

TEST_CASE("finite fields obey the field laws, and choose the stated generator") {
  for (const Count q : {2, 3, 4, 8, 9, 16, 25, 27, 41, 49}) {
    const FiniteField field(q);
    bool lawful = true;
    for (Count i = 0; i < q * q * q; ++i) {
      const Count a = i % q;
      const Count b = i / q % q;
      const Count c = i / q / q;
      lawful = lawful &&
               field.multiply(a, field.add(b, c)) == field.add(field.multiply(a, b), field.multiply(a, c)) &&
               field.subtract(field.add(a, b), b) == a &&
               (b == 0 || field.divide(field.multiply(a, b), b) == a);
    }
    CHECK(lawful);
  }
  CHECK(FiniteField(41).power(1) == 6);
  CHECK(FiniteField(43).power(1) == 3);
  CHECK(FiniteField(8).power(3) == 3);  // xi^3 = xi + 1
  CHECK(FiniteField(9).power(2) == 4);  // xi^2 = xi + 1
}

TEST_CASE("field elements add digit by digit, and powers repeat") {
  for (const Count q : {2, 4, 7, 9, 25, 27, 32, 49, 81}) {
    const FiniteField field(q);
    const Count prime = characteristic_of(q);
    bool agrees = true;
    for (Count i = 0; i < q * q; ++i) {
      Count sum = 0;
      for (Count place = 1; place < q; place *= prime) sum += (i / q / place + i % q / place) % prime * place;
      agrees = agrees && field.add(i / q, i % q) == sum &&
               field.power(i - 4 * q) == field.power(modulo(i - 4 * q, q - 1));
    }
    CHECK(agrees);
  }
}

TEST_CASE("Slim Flies over larger fields have diameter 2") {
  for (const int q : {23, 32, 43}) CHECK(check_shape(design(fmt::format("slimfly:q={}", q)).shape).empty());
}

}  // namespace topofront::test
