// Throughput under the best routing and the worst traffic, as metrics.
#include <fmt/format.h>

#include "engine/analysis/flow_stages.hpp"
#include "engine/analysis/natural_cuts.hpp"
#include "tests/support/flows.hpp"

namespace topofront::test {
namespace {

Value value_of(const std::string& name, const char* metric, const Settings& with = settings()) {
  return *evaluate(design(name), {&metric_named(metric)}, with).values[0];
}

struct Throughputs {
  Rational even, bound, optimal, upper;
};

/// Checks how the metrics of uniform traffic must lie.
Throughputs throughputs_of(const std::string& name, const Settings& with) {
  const std::vector<const Metric*> columns = {&metric_named("throughput"), &metric_named("throughput_bound"),
                                              &metric_named("throughput_optimal"),
                                              &metric_named("throughput_optimal_upper")};
  const Row row = evaluate(design(name), columns, with);
  Throughputs all{*row.values[0]->number, *row.values[1]->number, *row.values[2]->number,
                  *row.values[3]->number};
  CHECK((all.even <= all.optimal && all.optimal <= all.upper && all.upper <= all.bound));
  CHECK(all.upper <= all.optimal * Rational(101, 100));
  CHECK(row.values[2]->estimated == (all.optimal != all.upper));
  CHECK(!row.values[2]->is_cut_short);
  return all;
}

Settings with_random_capacities(Dice& dice) {
  Settings changed;
  for (const char* link_class : {"link", "local", "global", "leaf", "core"})
    set_capacity(changed.model.capacities, registry(), link_class, Rational(dice(1, 6), 2));
  return changed;
}

/// Whether some set of so many hosts, with any other nodes, is left by links of this capacity.
bool has_cut(const FlowProblem& problem, const FlowFormulas::NarrowCut& cut) {
  const Graph& graph = problem.graph;
  for (unsigned side = 0; side < 1U << graph.nodes(); ++side) {
    if (std::popcount(side % (1U << graph.hosts())) != cut.hosts) continue;
    double capacity = 0;
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1) && (side >> node & 1U) != 0;
           ++arc)
        capacity += (side >> graph.target(arc) & 1U) == 0 ? problem.capacities[graph.link_class(arc)] : 0;
    }
    if (capacity == cut.capacity.to_double()) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("the reference optima lie within intervals of at most 1%, with formulas and without") {
  for (const Record& expected : reference("optimal_uniform.csv")) {
    INFO(expected.at("design"));
    const double best = std::stod(expected.at("throughput_optimal"));
    for (const Settings* with : {&settings(), &plain_settings()}) {
      const Throughputs all = throughputs_of(expected.at("design"), *with);
      CHECK((all.optimal.to_double() < best + 1e-7 && best - 1e-7 < all.upper.to_double()));
    }
  }
}

TEST_CASE("Dragonflies that shortest paths misjudge get their due") {
  const Throughputs nautilus = throughputs_of("dragonfly:a=10,h=10,arrangement=nautilus", settings());
  CHECK((nautilus.even < Rational(36, 100) && nautilus.optimal > Rational(68, 100)));
  CHECK(throughputs_of("dragonfly:a=22,g=21,t=23,p=22", settings()).optimal >
        throughputs_of("dragonfly:a=22,g=21,t=22,p=22", settings()).upper);
  CHECK(throughputs_of("dragonfly:a=4,h=25,arrangement=helix", settings()).optimal > Rational(28, 100));
  // One group's 19 links carry what its 512 endpoints send to the other 9,728.
  for (const Settings* with : {&settings(), &plain_settings()})
    CHECK(value_of("dragonfly:a=32,g=20,t=1,p=16", "throughput_bound", *with).number ==
          Rational(19 * 10'239, 512 * 9728));
  CHECK(value_of("dragonfly:a=32,g=21,t=1,p=16", "throughput_bound").number == Rational(10'751, 512 * 512));
  // Frontier's formula and its solve agree.
  const Throughputs frontier = throughputs_of("dragonfly:a=32,g=74,t=4,p=16", settings());
  const Throughputs solved = throughputs_of("dragonfly:a=32,g=74,t=4,p=16", plain_settings());
  CHECK((frontier.optimal == frontier.upper && solved.optimal <= frontier.optimal &&
         frontier.upper <= solved.upper));
  CHECK(!value_of("dragonfly:a=32,g=166,t=2,p=16", "throughput_optimal").estimated);
}

TEST_CASE("every formula for flows holds against linear programs and all cuts") {
  Dice dice(41);
  for (const char* name : {"mesh:dims=3x2",
                           "mesh:dims=5x3",
                           "torus:dims=5",
                           "torus:dims=4x3",
                           "torus:dims=3x2x1",
                           "hyperx:dims=3x2,trunks=1x2",
                           "hyperx:dims=5x3",
                           "symplectic:M=1,n=2",
                           "symplectic:M=1,n=3",
                           "symplectic:M=2,n=2",
                           "symplectic:M=3,n=1",
                           "symplectic:M=1,n=1",
                           "dragonfly:a=2,h=1",
                           "dragonfly:a=1,h=4",
                           "dragonfly:a=3,g=2,t=2",
                           "dragonfly:a=2,g=3,t=3",
                           "dragonfly:a=5,g=3,t=1",
                           "dragonfly:a=4,g=4,t=3,arrangement=relative",
                           "dragonfly:a=2,h=3,arrangement=helix",
                           "dragonfly:a=3,h=1,arrangement=nautilus",
                           "fattree:k=4,levels=2",
                           "fattree:k=8,levels=2,leaves=5",
                           "fattree:k=4,levels=3,leaves=3",
                           "fattree:k=4,levels=3,leaves=5",
                           "fattree:k=6,levels=3,leaves=5,uplinks=1",
                           "fattree:k=6,levels=3,leaves=10,uplinks=2",
                           "fattree:k=4,levels=4,leaves=5,uplinks=1",
                           "megafly:k=4,groups=3",
                           "megafly:k=6,groups=2"}) {
    for (const Settings& with : {settings(), with_random_capacities(dice)}) {
      INFO(name);
      Analysis analysis = analyse(name, with);
      const FlowProblem problem = uniform_problem(analysis, false);
      const NaturalCuts& cuts = analysis.facet<NaturalCuts>();
      const FlowFormulas& formulas = cuts.formulas();
      REQUIRE(!formulas.cuts.empty());
      for (const FlowFormulas::NarrowCut& cut : formulas.cuts) {
        if (problem.graph.nodes() <= 16) CHECK(has_cut(problem, cut));
      }
      const double best = best_congestion(problem);
      CHECK(at_most(cuts.by_formula().uniform.to_double(), best));
      if (formulas.uniform) CHECK(at_most(best, formulas.uniform->to_double()));
      if (problem.graph.hosts() > 6) continue;
      const double worst = worst_congestion(problem);
      CHECK(at_most(cuts.by_formula().hostile.to_double(), worst));
      if (formulas.any_traffic) CHECK(at_most(worst, formulas.any_traffic->to_double()));
    }
  }
}

TEST_CASE("the metrics enclose the truth for files with speeds, uneven endpoints and bare switches") {
  Dice dice(42);
  const Sandbox box;
  for (int trial = 0; trial < 40; ++trial) {
    const Count hosts = dice(2, 4);
    const Graph graph = random_network(dice, hosts, dice(0, 3));
    std::string sheet = "from,to,gbps\n";
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        if (graph.target(arc) > node)
          sheet += fmt::format("sw{},sw{},{}\n", node, graph.target(arc), 25 << graph.link_class(arc));
      }
    }
    const Count endpoints = dice(hosts, 7);
    for (Count i = 0; i < endpoints; ++i)
      sheet += fmt::format("gpu{},sw{},200\n", i, i < hosts ? i : dice(0, hosts - 1));
    INFO(sheet);
    const std::string name = "file:" + box.write(fmt::format("{}.csv", trial), sheet) + ",servers=gpu*";
    Analysis analysis = analyse(name);
    REQUIRE(analysis.topology().hosts() == hosts);
    FlowProblem problem = uniform_problem(analysis, false);
    for (Node host = 0; host < hosts; ++host)
      problem.demand.weights[host] = analysis.endpoints_at(host, design(name).p);

    const double uniform = static_cast<double>(endpoints - 1) / best_congestion(problem);
    const Throughputs all = throughputs_of(name, settings());
    CHECK((at_most(all.optimal.to_double(), uniform) &&
           at_most(std::min(1.0, uniform), all.upper.to_double())));
    const double worst = std::min(1.0, 1 / worst_congestion(problem));
    const double lower = value_of(name, "throughput_worst_lower").number->to_double();
    const Rational found = *value_of(name, "throughput_worst").number;
    CHECK((at_most(lower, worst) && at_most(worst, found.to_double())));
    CHECK(lower > std::min(1.0, uniform / 2) / 1.01);
    CHECK((found <= all.upper && found <= *value_of(name, "bisection_ratio").number));
  }
}

TEST_CASE("trees have exactly their taper, by formula and from the graph alone") {
  for (const Settings* with : {&settings(), &plain_settings()}) {
    for (const char* name : {"fattree:k=8,levels=2", "fattree:k=8,levels=3", "fattree:k=4,levels=4",
                             "fattree:k=8,levels=3,leaves=16"}) {
      for (const char* metric : {"throughput_optimal", "throughput_worst", "throughput_worst_lower"}) {
        INFO(name << " " << metric);
        const Value value = value_of(name, metric, *with);
        CHECK((value.number == 1 && !value.estimated));
      }
    }
    // Of the 575 others, 568 are beyond a leaf's four uplinks.
    const std::string tapered = "fattree:k=12,levels=3,uplinks=4,p=8";
    CHECK(value_of(tapered, "throughput_optimal", *with).number == Rational(575, 2 * 568));
    CHECK(!value_of(tapered, "throughput_optimal", *with).estimated);
    CHECK(value_of(tapered, "throughput_worst_lower", *with).number == Rational(1, 2));
    CHECK(value_of(tapered, "throughput_worst", *with).number == Rational(1, 2));
  }
  CHECK(metric_of("fattree:k=1024,levels=4", "throughput_worst") == "1");
}

TEST_CASE("an installed tree's guarantee loses no more than its flaw") {
  const Sandbox box;
  const auto guarantee = [&](const std::string& file, int first_gbps, const std::string& more) {
    std::string sheet = "from,to,gbps\n" + more;
    for (int i = 0; i < 16 * 8; ++i)
      sheet += fmt::format("leaf{0},spine{1},{2}\ngpu{3},leaf{0},400\n", i / 8, i % 8,
                           i == 0 ? first_gbps : 400, i);
    return std::stod(metric_of("file:" + box.write(file, sheet) + ",servers=gpu*", "throughput_worst_lower"));
  };
  CHECK(guarantee("whole.csv", 400, "") == 1);
  CHECK(guarantee("spare.csv", 400, "idle,spine0,400\nidle,spine1,400\n") == 1);
  CHECK(guarantee("slow.csv", 100, "") == Approx(7.25 / 8));
  CHECK(guarantee("border.csv", 400, "edge,spine0,400\nedge,spine1,400\ngpu900,edge,400\ngpu901,edge,400\n") >
        0.9);
}

TEST_CASE("the guarantee is half of the uniform figure before that is capped") {
  // The 64 nodes of a 6-cube can send 2 x 63/64 to all the others.
  CHECK(metric_of("hypercube:n=6", "throughput_optimal") == "1");
  CHECK(value_of("hypercube:n=6", "throughput_worst_lower").number == Rational(63, 64));
  const std::string name = "jellyfish:size=64,d=6,p=4";
  CHECK(*value_of(name, "throughput_worst_lower").number * 2 == *value_of(name, "throughput_optimal").number);
}

TEST_CASE("a shift between a Slim Fly's halves is harder than its longest matching") {
  // With 19 links and 2 hops, the longest matching proves only 9.5 for each switch.
  const double per_switch = value_of("slimfly:q=13,p=10", "throughput_worst").number->to_double() * 10;
  CHECK((4.5 < per_switch && per_switch < 5.1));
}

TEST_CASE("where the loads are sampled, nothing is claimed that was not proved") {
  Settings sampling;
  sampling.exact_load_work = 1;
  const std::string name = "jellyfish:size=301,d=4,p=2";
  const Value optimal = value_of(name, "throughput_optimal", sampling);
  CHECK((optimal.estimated && optimal.is_cut_short && !optimal.bounds().least));
  CHECK(optimal.number == value_of(name, "throughput", sampling).number);
  CHECK(optimal.bounds().most == value_of(name, "throughput_bound").number);
  CHECK(value_of(name, "throughput_worst_lower", sampling).number == 0);
}

}  // namespace topofront::test
