// The order of the endpoints, and what stands when only the first are installed.
#include "engine/hardware/standing.hpp"

#include <set>

#include "engine/analysis/cluster.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/graph/bfs.hpp"
#include "tests/support/hardware.hpp"

namespace topofront::test {

TEST_CASE("endpoints go round the hosts of each block, as dealing them out one by one does") {
  Dice dice(81);
  for (int trial = 0; trial < 200; ++trial) {
    const Count hosts = dice(1, 11);
    const Count p = dice(1, 5);
    const Count block = dice(1, 4);
    std::vector<Count> attached(dice.one_in(4) ? hosts : 0);
    for (Count& count : attached) count = dice(1, p);
    const EndpointOrder order(hosts, p, attached, 1, block);
    std::vector<Count> filled(hosts);
    Count dealt = 0;
    for (Count first = 0; first < hosts; first += order.block()) {
      for (Count round = 0; round < p; ++round) {
        for (Count host = first; host < std::min(first + order.block(), hosts); ++host) {
          if (!attached.empty() && round >= attached[host]) continue;
          CHECK((order.index({host, round}) == dealt && order.socket(dealt).host == host &&
                 order.socket(dealt).slot == round));
          ++filled[host];
          ++dealt;
          const Count other = dice(0, hosts - 1);
          CHECK(order.filled(other, dealt) == filled[other]);
          CHECK(order.hosts_filled(dealt) == hosts - std::ranges::count(filled, 0));
        }
      }
    }
    CHECK(order.size() == dealt);
  }
}

TEST_CASE("what stands joins its hosts, has no dead ends, and only grows") {
  Dice dice(82);
  for (int trial = 0; trial < 40; ++trial) {
    const std::string name = random_cluster(dice);
    INFO(name);
    const Graph graph(*design(name).shape.build());
    std::vector<bool> before(graph.nodes());
    for (Node hosts = 1; hosts <= graph.hosts(); ++hosts) {
      const std::vector<bool> stands = standing_nodes(graph, hosts);
      std::vector<Edge> edges;
      for (Node node = 0; node < graph.nodes(); ++node) {
        std::set<Node> others;
        for (const Node other : graph.neighbours(node)) {
          if (stands[node] && stands[other] && others.insert(other).second && other > node)
            edges.emplace_back(node, other);
        }
        CHECK((stands[node] ? node < hosts || others.size() > 1 : node >= hosts && !before[node]));
      }
      CHECK(joins_hosts(Graph(graph.nodes(), edges, hosts)));
      before = stands;
    }
    CHECK(std::ranges::count(before, false) == 0);
  }
}

TEST_CASE("metrics describe what stands") {
  const auto with = [](Count populate) {
    Settings changed;
    changed.model.hardware.populate = populate;
    return changed;
  };
  // One pod of a tree needs no cores, and one leaf no spines.
  CHECK(metric_of("fattree:k=8,levels=3", "nodes", with(16)) == "8");
  CHECK(metric_of("fattree:k=8,levels=3", "diameter", with(16)) == "2");
  CHECK(metric_of("fattree:k=8,levels=3", "nodes", with(17)) == "29");
  CHECK(metric_of("fattree:k=8,levels=3", "links", with(3)) == "0");

  Dice dice(83);
  for (int trial = 0; trial < 12; ++trial) {
    const Design chosen = design(random_cluster(dice));
    const Count hosts = chosen.shape.build()->hosts();
    const Settings partly = with(dice(chosen.p + 1, hosts * chosen.p - 1));
    INFO(chosen.name() << " with " << *partly.model.hardware.populate);
    Analysis whole(chosen.shape, partly);
    const Cluster cluster(whole, chosen.p);
    const Graph& graph = cluster.network().graph();
    StoredGraph copy{graph};
    copy.speeds = {{"one", 1}, {"other", 1}};
    for (Count left = *partly.model.hardware.populate; left > 0; left -= chosen.p)
      copy.endpoints.push_back(std::min(left, chosen.p));
    Analysis alone(stored_shape(copy, "copy"), plain_settings());
    for (const Metric& metric : all_metrics()) {
      if (!metric.always_reported && metric.name != "throughput" && metric.name != "components") continue;
      INFO(metric.name);
      if (metric.name != "density")
        CHECK(metric.evaluate(cluster).str(9) == metric.evaluate({alone, chosen.p}).str(9));
    }
  }
}

}  // namespace topofront::test
