// The formulas of the collectives, against the traffic that they stand for.
#include "engine/hardware/collectives.hpp"

#include <fmt/format.h>

#include "engine/analysis/cluster.hpp"
#include "engine/flow/solver/flow_problem.hpp"
#include "tests/support/flows.hpp"
#include "tests/support/hardware.hpp"

namespace topofront::test {
namespace {

Hardware random_domains(Dice& dice) {
  return {.endpoint_gbps = 100 * dice(1, 4),
          .server_endpoints = 1 << dice(0, 3),
          .domain_gbps = 50 * dice(1, 30)};
}

}  // namespace

TEST_CASE("an all-to-all is as fast as sending pair by pair allows") {
  Dice dice(101);
  for (int trial = 0; trial < 200; ++trial) {
    const Hardware hardware = random_domains(dice);
    const Count domain = hardware.domain();
    const Count rails = std::min<Count>(domain, 1 << dice(0, 3));
    const Count endpoints = domain * dice(domain == 1 ? 2 : 1, 6);
    const Rational throughput(dice(1, 4), 4);
    // Each pair exchanges 1. The busiest sender on each side sets the time.
    std::vector<Count> into_domain(endpoints);
    std::vector<Count> into_fabric(endpoints);
    for (Count pair = 0; pair < endpoints * endpoints; ++pair) {
      const Count from = pair / endpoints;
      const Count to = pair % endpoints;
      const Count relay = from / domain == to / domain ? to : from - from % rails + to % rails;
      into_domain[from] += relay != from ? 1 : 0;
      into_fabric[relay] += relay != to ? 1 : 0;
    }
    const Rational time =
        std::max(Rational(std::ranges::max(into_domain)) / *hardware.domain_gbps,
                 Rational(std::ranges::max(into_fabric)) / (throughput * *hardware.endpoint_gbps));
    CHECK(Collectives{hardware, endpoints, rails}.alltoall(throughput) == Rational(endpoints - 1) / time);
  }
}

TEST_CASE("an all-reduce takes as long as its rings do step by step") {
  Dice dice(102);
  for (int trial = 0; trial < 200; ++trial) {
    const Hardware hardware = random_domains(dice);
    const Count domain = hardware.domain();
    const Count domains = dice(domain == 1 ? 2 : 1, 9);
    const Rational share(dice(1, 4), 4);
    Rational time = 0;
    for (Count step = 0; step < 2 * (domain - 1); ++step)
      time = time + Rational(1, domain) / *hardware.domain_gbps;
    for (Count step = 0; step < 2 * (domains - 1); ++step)
      time = time + Rational(1, domain * domains) / (share * *hardware.endpoint_gbps);
    const Count ranks = domain * domains;
    CHECK(Collectives{hardware, ranks, 1}.allreduce(share) == Rational(2 * (ranks - 1), ranks) / time);
  }
}

TEST_CASE("the rings' share is the least that any host leaves them") {
  Dice dice(104);
  for (int trial = 0; trial < 2000; ++trial) {
    Hardware hardware{.server_endpoints = dice(1, 8), .rail_optimized = dice.one_in(2)};
    hardware.domain_endpoints = hardware.server() * dice(1, 3);
    const Count rails = hardware.domain() % 2 == 0 ? dice(1, 2) : 1;
    const Count hosts = dice(1, 20);
    const Count p = dice(1, 20);
    std::vector<Count> attached(dice.one_in(3) ? hosts : 0);
    for (Count& own : attached) own = dice(1, p);
    const EndpointOrder order(hosts, p, attached, rails, hardware.block(rails));
    const Count count = dice.one_in(2) ? order.size() : dice(1, order.size());
    std::vector<Count> filled(hosts);
    std::vector<Count> leaving(hosts);
    for (Count index = 0; index < count; ++index) {
      const Count host = order.socket(index).host;
      const Count next = index + hardware.domain() / rails;
      ++filled[host];
      leaving[host] += next >= count || order.socket(next).host != host ? 1 : 0;
    }
    const Rational guarantee(1, dice(1, 30));
    Rational least = 1;
    for (Count host = 0; host < hosts; ++host) {
      if (filled[host] > 0) least = std::min(least, guarantee * Rational(filled[host], leaving[host]));
    }
    const Collectives collectives{hardware, count * rails, rails};
    INFO("trial " << trial);
    CHECK(collectives.ring_share(guarantee, order, count) == least);
    CHECK(collectives.most_ring_share(guarantee, p) >= least);
  }
}

TEST_CASE("the fabric can carry the rings at the rate that the formula gives them") {
  Dice dice(103);
  int is_tight = 0;
  for (int trial = 0; trial < 100; ++trial) {
    Settings with;
    with.model.hardware = {.endpoint_gbps = 400, .server_endpoints = 4, .rail_optimized = dice.one_in(2)};
    const Design chosen = design(fmt::format("{},rails={},p={}",
                                             std::array{"clos:down=4,up=1", "clos:down=5,up=2",
                                                        "clos:down=2x4,up=1x1", "torus:dims=7"}[dice(0, 3)],
                                             1 << dice(0, 1), 4 * dice(1, 3)));
    if (dice.one_in(2)) with.model.hardware.populate = 4 * dice(chosen.p / 2 + 1, chosen.p);
    INFO(chosen.name() << " populate " << with.model.hardware.populate.value_or(0));
    Analysis analysis(chosen.shape, with);
    const Cluster cluster(analysis, chosen.p, chosen.copies);
    const EndpointOrder order = cluster.order();
    const Count step = 4 / chosen.copies.rails;
    const Count count = cluster.endpoints().floor() / chosen.copies.rails;
    std::vector<Flow> flows;
    for (Count index = 0; index < count; ++index) {
      const auto host = [&](Count of) { return static_cast<Node>(order.socket(of % count).host); };
      if (host(index) != host(index + step)) flows.push_back({host(index), host(index + step), 1});
    }
    const Collectives collectives{with.model.hardware, cluster.endpoints(), chosen.copies.rails};
    const double share =
        1 / best_congestion({cluster.network().graph(), {1, 1}, {.flows = merged_flows(flows)}});
    const double unhindered = collectives.allreduce(1)->to_double();
    const double claimed = metric_named("allreduce_gbps").evaluate(cluster).number->to_double() / unhindered;
    CHECK(at_most(claimed, share));
    is_tight += claimed < 1 && at_most(share, claimed) ? 1 : 0;
  }
  CHECK(is_tight > 10);
}

TEST_CASE("the collectives come from formulas at any size") {
  Settings with;
  with.model.hardware = {.endpoint_gbps = 400, .server_endpoints = 8};
  const std::string vast = "clos:down=1000x1000x1000,up=500x1000x1000,rails=8,p=1000";
  CHECK(std::stod(metric_of(vast, "alltoall_gbps", with)) == Approx(200));
  CHECK(std::stod(metric_of(vast, "allreduce_gbps", with)) == Approx(3200));
  with.model.hardware.domain_gbps = 100;
  CHECK(std::stod(metric_of(vast, "alltoall_gbps", with)) == Approx(800.0 / 7));
  CHECK(metric_of(vast, "alltoall_gbps").empty());
}

}  // namespace topofront::test
