#include "engine/flow/hostile/hardest_traffic.hpp"

#include <numeric>

#include "engine/analysis/flow_stages.hpp"
#include "engine/flow/hostile/hop_bound.hpp"
#include "engine/flow/hostile/hub_routing.hpp"
#include "engine/flow/hostile/longest_matching.hpp"
#include "tests/support/flows.hpp"

namespace topofront::test {
namespace {

/// Of at most `most` in all.
std::vector<Count> random_endpoints(Dice& dice, Count hosts, Count most) {
  std::vector<Count> endpoints(hosts, 1);
  for (Count more = dice.one_in(2) ? 0 : most - hosts; more > 0; --more) ++endpoints[dice(0, hosts - 1)];
  return endpoints;
}

/// By Floyd and Warshall.
std::vector<std::vector<Count>> all_distances(const Graph& graph, const std::vector<Count>& lengths) {
  std::vector distance(graph.nodes(), std::vector<Count>(graph.nodes(), 1'000'000'000));
  for (Node node = 0; node < graph.nodes(); ++node) {
    distance[node][node] = 0;
    for (const Node other : graph.neighbours(node))
      distance[node][other] = lengths[graph.find_arc(node, other)];
  }
  for (Node via = 0; via < graph.nodes(); ++via) {
    for (std::vector<Count>& from : distance) {
      for (Node to = 0; to < graph.nodes(); ++to)
        from[to] = std::min(from[to], from[via] + distance[via][to]);
    }
  }
  return distance;
}

bool is_permutation_of(const Permutation& flows, const std::vector<Count>& endpoints) {
  std::vector<Wide> sent(endpoints.size());
  std::vector<Wide> received(endpoints.size());
  for (const Flow& flow : flows) {
    received[flow.to] += flow.weight;
    if ((sent[flow.from] += flow.weight) > endpoints[flow.from] || flow.from == flow.to) return false;
  }
  std::vector<Count> targets = endpoint_targets(flows, endpoints, 2);
  std::ranges::sort(targets);
  return sent == received && std::ranges::adjacent_find(targets) == targets.end() &&
         targets.back() + 1 == std::ssize(targets);
}

}  // namespace

TEST_CASE("the hardest of all permutations is as hard as the degrees prove") {
  Dice dice(37);
  int is_close = 0;
  const auto check = [&](const Graph& graph, bool has_parallel_links) {
    const double proved =
        least_hostile_congestion(
            {.nodes = graph.nodes(), .hosts = graph.hosts(), .has_parallel_links = has_parallel_links},
            graph.degrees())
            .to_double();
    const double worst = worst_congestion({graph, {1, 1, 1}, {std::vector<Count>(graph.hosts(), 1)}});
    CHECK(at_most(proved, worst));
    is_close += proved > 0.95 * worst ? 1 : 0;
  };
  for (int trial = 0; trial < 40; ++trial) check(random_network(dice, dice(2, 5), dice(0, 2)), true);
  for (const char* name :
       {"hyperx:dims=4", "hyperx:dims=5", "torus:dims=5", "hyperx:dims=3x2", "jellyfish:size=6,d=4"})
    check(Graph(*design(name).shape.build()), false);
  CHECK(is_close >= 4);
}

TEST_CASE("in larger graphs, the longest matching or one of the shifts is that hard") {
  for (const char* name :
       {"slimfly:q=5", "jellyfish:size=40,d=3", "jellyfish:size=30,d=12", "jellyfish:size=60,d=6",
        "torus:dims=6x5", "hypercube:n=5", "polarfly:q=5", "dragonfly:a=3,h=2"}) {
    INFO(name);
    Analysis analysis = analyse(name, plain_settings());
    const Graph& graph = analysis.graph();
    const std::vector<Count> ones(graph.hosts(), 1);
    const double proved =
        least_hostile_congestion(analysis.topology().outline(), graph.degrees()).to_double();
    HardestTraffic search({{graph, {1, 1}, {ones}}}, flow_limits(analysis));
    search.step();
    double hardest = search.least_congestion().to_double();
    for (Node by = 1; by < graph.hosts() && hardest < proved; ++by) {
      std::vector<Flow> shift;
      for (Node host = 0; host < graph.hosts(); ++host)
        shift.push_back({host, (host + by) % graph.hosts(), 1});
      hardest = std::max(hardest, best_congestion({graph, {1, 1}, {.flows = shift}}));
    }
    CHECK(at_most(proved, hardest));
  }
}

TEST_CASE("the longest matching is the longest of all permutations") {
  Dice dice(31);
  int beats_greedy = 0;
  for (int trial = 0; trial < 150; ++trial) {
    INFO("trial " << trial);
    const Count hosts = dice(2, 6);
    const Graph graph = random_network(dice, hosts, dice(0, 3));
    const std::vector<Count> endpoints = random_endpoints(dice, hosts, 7);
    std::vector<Count> lengths(graph.arcs());
    const Count longest = dice.one_in(3) ? 1 : 1000;
    for (Count& length : lengths) length = dice(1, longest);
    const auto distance = all_distances(graph, lengths);
    const auto length_of = [&](const std::vector<Flow>& flows) {
      Count sum = 0;
      for (const Flow& flow : flows) sum += static_cast<Count>(flow.weight) * distance[flow.from][flow.to];
      return sum;
    };
    Count most = 0;
    each_permutation(endpoints,
                     [&](const std::vector<Flow>& flows) { most = std::max(most, length_of(flows)); });
    const Permutation exact = longest_matching(graph, endpoints, lengths, {}).flows;
    const Permutation greedy = longest_matching(graph, endpoints, lengths, {}, 0).flows;
    CHECK((is_permutation_of(exact, endpoints) && is_permutation_of(greedy, endpoints)));
    CHECK(length_of(exact) == most);
    beats_greedy += length_of(greedy) < most ? 1 : 0;
  }
  CHECK(beats_greedy > 20);
}

TEST_CASE("shifts go by a group and along each coordinate, also where hosts differ") {
  const auto shifts_of = [](const std::string& name, bool is_uneven) {
    const Analysis analysis = analyse(name);
    std::vector<Count> endpoints(analysis.topology().hosts(), 1);
    if (is_uneven) endpoints[1] = 4;
    std::string text;
    for (const NamedPermutation& shift : natural_shifts(analysis.topology(), endpoints)) {
      CHECK(is_permutation_of(shift.flows, endpoints));
      text += shift.name + ": 0 to " + std::to_string(shift.flows[0].to) + "\n";
    }
    return text;
  };
  CHECK(shifts_of("torus:dims=5x4", false) ==
        "a shift along l1: 0 to 2\na shift along l2: 0 to 10\na shift along all coordinates: 0 to 12\n"
        "a shift by half of the endpoints: 0 to 10\n");
  CHECK_THAT(shifts_of("dragonfly:a=4,h=2", false), StartsWith("a shift by one group: 0 to 4\n"));
  CHECK_THAT(shifts_of("dragonfly:a=4,h=2", true), Contains("a shift along group"));
  CHECK(shifts_of("jellyfish:size=10,d=3", false) == "a shift by half of the endpoints: 0 to 5\n");
}

TEST_CASE("the true worst case lies between the routing through hubs and the hardest traffic found") {
  Dice dice(32);
  constexpr int kTrials = 60;
  int found_worst = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    INFO("trial " << trial);
    const Count hosts = dice(2, 5);
    const Graph graph = random_network(dice, hosts, dice(1, 4));
    const FlowProblem problem{graph, random_capacities(dice), {random_endpoints(dice, hosts, 6)}};
    const double worst = worst_congestion(problem);
    CHECK(at_most(worst, route_through_hubs(problem, {}).congestion.value()));

    HardestTraffic search({problem}, {});
    for (Rational before = 0; search.step(); before = search.least_congestion())
      CHECK(search.least_congestion() >= before);
    const double least = search.least_congestion().to_double();
    CHECK((at_most(least, worst) && !search.is_cut_short()));
    REQUIRE(is_permutation_of(search.permutation().flows, problem.demand.weights));
    CHECK(best_congestion({graph, problem.capacities, {.flows = search.permutation().flows}}) ==
          Approx(least).epsilon(0.01));
    found_worst += least > 0.99 * worst ? 1 : 0;
  }
  CHECK(found_worst > kTrials * 2 / 3);
}

TEST_CASE("one hub for each orbit gives the same routing as all of them") {
  const std::string name =
      GENERATE("megafly:k=6,groups=5", "megafly:k=8,groups=4,uplinks=3", "megafly:k=12,groups=8,uplinks=5",
               "megafly:k=10,groups=3,uplinks=2,t=4", "fattree:k=6,levels=3,leaves=12,uplinks=2",
               "fattree:k=8,levels=3,leaves=13,uplinks=3", "clos:down=3x4,up=2x3,trunks=1x2");
  INFO(name);
  Analysis analysis = analyse(name);
  FlowProblem problem = uniform_problem(analysis, false);
  problem.capacities.back() = GENERATE(1.0, 0.4);
  // A heavier host keeps some of the symmetries, or none.
  problem.demand.weights.back() = GENERATE(1, 3);
  const double by_orbits = route_through_hubs(problem, {}).congestion.value();
  problem.symmetries.clear();
  CHECK(by_orbits == Approx(route_through_hubs(problem, {}).congestion.value()).epsilon(1e-12));
}

TEST_CASE("a routing through hubs that more work would change says that it was cut short") {
  Dice dice(33);
  int worse = 0;
  int finished = 0;
  for (int trial = 0; trial < 200; ++trial) {
    INFO("trial " << trial);
    const Count hosts = dice(2, 5);
    const Count bare = dice(1, 4);
    const Graph graph = random_network(dice, hosts, bare);
    const FlowProblem problem{graph, random_capacities(dice), {random_endpoints(dice, hosts, 6)}};
    const HubRouting whole = route_through_hubs(problem, {});
    const HubRouting limited =
        route_through_hubs(problem, {.work = (least_hub_work(bare, graph.arcs()) * dice(0, 4)).floor()});
    CHECK(!whole.is_cut_short);
    CHECK((limited.is_cut_short || limited.congestion == whole.congestion));
    worse += limited.congestion > whole.congestion ? 1 : 0;
    finished += limited.is_cut_short ? 0 : 1;
  }
  CHECK((worse > 0 && finished > 0));
}

TEST_CASE("hardening finds traffic that the longest matching misses") {
  Dice dice(33);
  int hardened = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const Graph graph = random_network(dice, 14, 0);
    const FlowProblem problem{graph, random_capacities(dice), {std::vector<Count>(14, 1)}};
    HardestTraffic search({problem}, {});
    while (search.step()) {
    }
    const Permutation longest =
        longest_matching(graph, problem.demand.weights, std::vector<Count>(graph.arcs(), 1), {}).flows;
    const double plain = best_congestion({graph, problem.capacities, {.flows = longest}});
    CHECK(search.least_congestion().to_double() > plain / 1.01);
    if (search.least_congestion().to_double() < plain * 1.02) continue;
    CHECK(search.permutation().name == "the longest matching, hardened");
    ++hardened;
  }
  CHECK(hardened >= 5);
}

}  // namespace topofront::test
