#include "mapping/domain_mapper.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "engine/flow/readers/traffic_patterns.hpp"
#include "engine/graph/bfs.hpp"
#include "mapping/workload_scores.hpp"
#include "tests/support/hardware.hpp"

namespace topofront::test {

TEST_CASE("a training job has a ring in each tensor and data group, and a chain along its pipeline") {
  const Traffic traffic = pattern_traffic("training:tp=4,dp=3,pp=2,data_weight=7", {}).value();
  std::map<Edge, Wide> expected;
  const auto rank = [](Node tensor, Node data, Node stage) {
    return tensor % 4 + 4 * (data % 3) + 12 * stage;
  };
  for (Node i = 0; i < 24; ++i) {
    const auto [tensor, data, stage] = std::array{i % 4, i / 4 % 3, i / 12};
    expected[{i, rank(tensor + 1, data, stage)}] = 100;
    expected[{i, rank(tensor, data + 1, stage)}] = 7;
    expected[{i, rank(tensor, data, 1 - stage)}] = 1;
  }
  std::map<Edge, Wide> found;
  for (const Flow& flow : traffic.flows) found[{flow.from, flow.to}] = (traffic.unit * flow.weight).floor();
  CHECK((found == expected));
  CHECK(pattern_traffic("training:tensor=8,pipeline=2", 100)->ranks == 96);
  CHECK_THAT(refusal([] { pattern_traffic("training:tensor=8", {}); }), Contains("needs its size"));
}

TEST_CASE("ranks of one domain talk for free, and all others by the hops between their hosts") {
  Dice dice(121);
  for (int trial = 0; trial < 25; ++trial) {
    const Design chosen = design(random_cluster(dice));
    const Count ranks = dice(2, 8);
    const std::string pattern = fmt::format("{}:ranks={},shuffle=1", dice.one_in(2) ? "ring" : "alltoall",
                                            ranks * (chosen.shape.build()->hosts() / 2));
    const Settings with =
        scenario_with(random_parts(dice),
                      random_hardware(dice) + fmt::format("[workload]\ntraffic='{}'", pattern))
            .settings(settings());
    INFO(chosen.name() << ' ' << pattern);
    Analysis analysis(chosen.shape, with);
    const Cluster cluster(analysis, chosen.p, chosen.copies);
    const Traffic& traffic = with.model.workload.loaded->traffic();
    const DomainMapping found =
        map_on_domains(traffic, DomainMachine(cluster, Routing::paths), {.effort = trial % 5 == 0 ? 1 : 0});
    REQUIRE(std::ssize(std::set(found.berths.begin(), found.berths.end())) == traffic.ranks);
    Bfs bfs(analysis.graph());
    Count hops = 0;
    for (const Flow& flow : traffic.flows) {
      const Count from = found.berths[flow.from];
      const Count to = found.berths[flow.to];
      const auto host = [&](Count endpoint) {
        return static_cast<Node>(cluster.order().socket(endpoint / chosen.copies.rails).host);
      };
      bfs.run(host(from));
      hops += from / with.model.hardware.domain() == to / with.model.hardware.domain()
                  ? 0
                  : bfs.distance(host(to));
    }
    CHECK((found.score.dilation == hops && found.score.dilation <= found.natural.dilation));
    CHECK(std::accumulate(found.score.loads.begin(), found.score.loads.end(), 0.0) == Approx(hops));
    CHECK((least_scores(cluster).dilation <= hops &&
           least_scores(cluster).congestion <= found.score.congestion));
  }
}

TEST_CASE("the mapper finds a shuffled training job's tensor groups, and lines them up on the rails") {
  Settings with;
  with.model.hardware = {.server_endpoints = 4, .rail_optimized = true};
  Analysis analysis = analyse("fattree:k=16,levels=2,leaves=16", with);
  const DomainMachine machine({analysis, 8}, Routing::paths);
  const std::string job = "training:tensor=4,data=8,pipeline=4";
  // In order, each data ring lies on one leaf, and only the pipeline's 192 flows cross a spine.
  const DomainMapping in_order = map_on_domains(*pattern_traffic(job, {}), machine, {});
  CHECK(in_order.natural.dilation == 384);
  const DomainMapping shuffled = map_on_domains(*pattern_traffic(job + ",shuffle=1", {}), machine, {});
  CHECK(shuffled.natural.dilation > 20'000);
  CHECK(shuffled.score.dilation == 384);
}

}  // namespace topofront::test
