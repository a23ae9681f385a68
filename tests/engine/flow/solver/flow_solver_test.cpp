#include "engine/flow/solver/flow_solver.hpp"

#include <hwy/targets.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "engine/analysis/flow_stages.hpp"
#include "engine/flow/solver/flow_check.hpp"
#include "tests/support/flows.hpp"

namespace topofront::test {
namespace {

Demand random_demand(Dice& dice, Node hosts) {
  Demand demand;
  if (dice.one_in(2)) {
    const Count most = dice.one_in(2) ? 1 : 9;
    for (Node host = 0; host < hosts; ++host) demand.weights.push_back(dice(1, most));
    return demand;
  }
  const Count heaviest = dice.one_in(2) ? 1 : 1000;
  const auto any_host = [&] { return static_cast<Node>(dice(0, hosts - 1)); };
  std::vector<Flow> flows = {{0, 1, 1}};
  for (Count more = dice(0, Count{3} * hosts); more > 0; --more)
    flows.push_back({any_host(), any_host(), dice(1, heaviest)});
  return {.flows = merged_flows(flows)};
}

Demand shift_of_hosts(Node hosts, Node by) {
  Demand demand;
  for (Node host = 0; host < hosts; ++host) demand.flows.push_back({host, (host + by) % hosts, 1});
  return demand;
}

/// Holds what the solver claims against what the checker makes of its certificate.
CongestionBounds certified(const FlowSolver& solver) {
  const CongestionBounds checked = check_flow(solver.problem(), solver.certificate());
  CHECK(checked.proved == Approx(solver.bounds().proved).epsilon(1e-11));
  CHECK(checked.found == Approx(solver.bounds().found).epsilon(1e-8));
  CHECK(checked.found <= solver.bounds().found * (1 + 1e-11));
  return checked;
}

/// Returns the rounds that it took.
Count check_against_program(const FlowProblem& problem) {
  FlowSolver solver(problem, {.keeps_routings = true});
  solver.solve();
  const CongestionBounds checked = certified(solver);
  const double best = best_congestion(problem);
  CHECK(at_most(checked.proved, best));
  CHECK(at_most(best, checked.found));
  CHECK(at_most(solver.bounds().least().to_double(), best));
  CHECK(at_most(best, solver.bounds().most().to_double()));
  CHECK(solver.bounds().most() <= solver.bounds().least() * Rational(101, 100));
  return solver.rounds();
}

}  // namespace

TEST_CASE("both certificates hold against a linear program on random networks, and are within 1%") {
  Dice dice(21);
  int needed_rounds = 0;
  for (int trial = 0; trial < 240; ++trial) {
    INFO("trial " << trial);
    const Count hosts = dice(2, 3 + trial / 16);
    const Graph graph = random_network(dice, hosts, dice.one_in(2) ? 0 : dice(1, 6));
    needed_rounds +=
        check_against_program({graph, random_capacities(dice), random_demand(dice, graph.hosts())}) > 0 ? 1
                                                                                                        : 0;
  }
  CHECK(needed_rounds > 100);
}

TEST_CASE("larger networks with very unlike capacities close to 1% too") {
  Dice dice(22);
  for (int trial = 0; trial < 150; ++trial) {
    INFO("trial " << trial);
    const Count hosts = dice(8, 40);
    const Graph graph = random_network(dice, hosts, dice(0, 20));
    const std::vector<double> capacities =
        trial % 2 == 0 ? std::vector<double>{1, 10, 80} : std::vector<double>{0.01, 1, 100};
    FlowSolver solver({graph, capacities, random_demand(dice, graph.hosts())}, {});
    solver.solve();
    CHECK(solver.bounds().are_close());
  }
}

TEST_CASE("one sender and one length for each orbit give the same optimum") {
  const std::string name =
      GENERATE("mesh:dims=4x4", "symplectic:M=2,n=2", "polarfly:q=3", "torus:dims=5x3",
               "dragonfly:a=3,h=2,arrangement=helix", "dragonfly:a=3,g=5,t=2,arrangement=relative",
               "megafly:k=6,groups=5", "fattree:k=6,levels=3,leaves=12,uplinks=2");
  INFO(name);
  Analysis analysis = analyse(name);
  FlowProblem problem = uniform_problem(analysis, false);
  problem.capacities.back() = 1.5;
  CHECK(FlowNetwork(problem).orbits() * 4 <= static_cast<size_t>(problem.graph.arcs()));
  check_against_program(problem);
  // A shift keeps some of the symmetries, or none.
  for (const Node by : {1U, 3U}) {
    problem.demand = shift_of_hosts(problem.graph.hosts(), by);
    check_against_program(problem);
  }
}

TEST_CASE("senders that stand for orbits of different sizes share a batch") {
  Analysis analysis = analyse("bundlefly:q=3,s=5");
  FlowProblem problem = uniform_problem(analysis, false);
  CHECK(FlowNetwork(problem).batches.size() == 3);
  FlowSolver by_orbits(problem, {.keeps_routings = true});
  by_orbits.solve();
  problem.symmetries.clear();
  FlowSolver plain(problem, {});
  plain.solve();
  CHECK(certified(by_orbits).are_close());
  CHECK(at_most(by_orbits.bounds().proved, plain.bounds().found));
  CHECK(at_most(plain.bounds().proved, by_orbits.bounds().found));
}

TEST_CASE("the solver stops at once where the even split meets a bound") {
  for (const char* name :
       {"fattree:k=12,levels=3,uplinks=4", "torus:dims=8x5", "slimfly:q=7", "hyperx:dims=6x4"}) {
    INFO(name);
    Analysis analysis = analyse(name, plain_settings());
    FlowSolver solver(uniform_problem(analysis, false), {.keeps_routings = true});
    CHECK(!solver.step());
    CHECK(certified(solver).meet());
    CHECK(solver.bounds().least() == solver.bounds().most());
  }
}

TEST_CASE("uniform traffic on a random graph is proved in a few rounds") {
  for (const char* name : {"jellyfish:size=300,d=12", "xpander:d=15,lift=20"}) {
    INFO(name);
    Analysis analysis = analyse(name);
    FlowSolver solver(uniform_problem(analysis, false), {.keeps_routings = true});
    solver.solve();
    CHECK(certified(solver).are_close());
    CHECK(solver.rounds() <= 4);
  }
}

TEST_CASE("walks whose weights are out of a double's range are routed too") {
  // Its farthest nodes are 260 hops apart, and each hop weighs less than 1/300 at first.
  Analysis analysis = analyse("mesh:dims=260x2");
  FlowProblem problem = uniform_problem(analysis, false);
  problem.demand = {.flows = {{0, 259, 3}, {1, 519, 1}, {400, 20, 2}}};
  check_against_program(problem);
  FlowSolver solver(problem, {});
  CHECK(solver.step());
}

TEST_CASE("at any limit on work the interval is proved, and more work narrows it") {
  Analysis analysis = analyse("dragonfly:a=4,h=2,arrangement=nautilus");
  const FlowProblem problem = uniform_problem(analysis, false);
  const double best = best_congestion(problem);
  std::vector<CongestionBounds> reached;
  for (const Count work : {Count{0}, Count{500'000}, Count{2'000'000}, kFlowWork}) {
    FlowSolver solver(problem, {.work = work, .keeps_routings = true});
    solver.solve();
    reached.push_back(certified(solver));
    CHECK((at_most(reached.back().proved, best) && at_most(best, reached.back().found)));
    CHECK(reached.back().are_close() == (work == kFlowWork));
  }
  CHECK(std::ranges::is_sorted(reached, std::greater<>(), &CongestionBounds::found));
  CHECK(reached[2].found < reached[0].found);
}

TEST_CASE("the checker finds what is wrong with a certificate") {
  Analysis analysis = analyse("jellyfish:size=20,d=3");
  FlowSolver solver(uniform_problem(analysis, false), {.keeps_routings = true});
  solver.solve();
  const auto checked_after = [&](const std::function<void(FlowCertificate&)>& change) {
    FlowCertificate certificate = solver.certificate();
    change(certificate);
    return check_flow(solver.problem(), certificate);
  };
  CHECK_THROWS_WITH(checked_after([](FlowCertificate& c) { c.routings.back().share /= 2; }),
                    Contains("not a whole"));
  CHECK_THROWS_WITH(checked_after([](FlowCertificate& c) { c.routings.back().sweeps = 1; }),
                    Contains("deliver"));
  CHECK_THROWS_WITH(checked_after([](FlowCertificate& c) { c.lengths[3] = -1; }), Contains("negative"));
  CHECK(!checked_after([](FlowCertificate& c) { c.lengths[3] += 10'000'000; }).are_close());
  CHECK(!checked_after([](FlowCertificate& c) { c.routings = {WalkRouting{}}; }).are_close());
}

TEST_CASE("the solver gives the same bits on any number of threads, and for any vector width") {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 4);
  const auto [name, by] =
      GENERATE(std::pair("jellyfish:size=150,d=6", 0U), std::pair("jellyfish:size=90,d=7", 17U),
               std::pair("mesh:dims=150x3", 152U));
  Analysis analysis = analyse(name);
  FlowProblem problem = uniform_problem(analysis, false);
  if (by > 0) problem.demand = shift_of_hosts(problem.graph.hosts(), by);
  const auto on_threads = [&](int threads) {
    return tbb::task_arena(threads).execute([&] {
      FlowSolver solver(problem, {});
      while (solver.rounds() < 40 && solver.step()) {
      }
      REQUIRE(solver.rounds() > 3);
      return std::tuple(solver.loads(), solver.certificate().lengths, solver.bounds().proved, solver.work());
    });
  };
  const auto expected = on_threads(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    CHECK((on_threads(4) == expected));
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace topofront::test
