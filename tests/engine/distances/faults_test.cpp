#include "engine/distances/faults.hpp"

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("a tree survives no failure, and a ring exactly one") {
  CHECK(metric_of("mesh:mu=9,n=1", "resilience") == "0");
  CHECK(metric_of("torus:dims=10", "resilience") == "0.1");
  CHECK(metric_of("hyperx:dims=2,trunks=8", "resilience") == "0.875");
}

TEST_CASE("resilience is where half of plain trials come apart") {
  const std::string name = GENERATE("slimfly:q=5", "fattree:k=6,levels=3");
  Analysis analysis = analyse(name);
  const Rational share = metric_named("resilience").evaluate({analysis, 1}).number.value();
  const auto steps = fault_curve(analysis.graph(), {.shares = {share}, .trials = 400, .seed = 7}, kUnbounded);
  CHECK(steps[0].connected.size() > 140);
  CHECK(steps[0].connected.size() < 280);
}

TEST_CASE("failures lengthen a ring into a path, and then break it") {
  Analysis analysis = analyse("torus:dims=10");
  const auto links = fault_curve(
      analysis.graph(), {.shares = {0, Rational(1, 10), Rational(1, 5), 1}, .trials = 5}, kUnbounded);
  CHECK(links[0].connected == std::vector(5, *analysis.paths()));
  CHECK(links[1].connected == std::vector(5, *analyse("mesh:mu=10,n=1").paths()));
  CHECK(links[2].connected.empty());
  CHECK(links[3].connected.empty());

  // Two failed nodes leave the rest connected if they are neighbours: in 10 of 45 ways.
  const auto nodes =
      fault_curve(analysis.graph(), {true, {Rational(1, 10), Rational(1, 5), 1}, 900}, kUnbounded);
  CHECK(nodes[0].connected == std::vector(900, *analyse("mesh:mu=9,n=1").paths()));
  CHECK(nodes[1].connected.size() == Approx(200).margin(40));
  CHECK(nodes[2].connected.empty());
}

}  // namespace topofront::test
