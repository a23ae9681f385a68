#include "mapping/cluster_mapper.hpp"

#include <tbb/task_arena.h>

#include "engine/flow/readers/traffic_patterns.hpp"
#include "tests/support/hardware.hpp"

namespace topofront::test {

TEST_CASE("a mapping sets its memory aside, so that designs beside it cannot take that") {
  const Traffic traffic = pattern_traffic("alltoall:ranks=768", {}).value();
  const Design chosen = design("mesh:mu=2,n=1,p=384");
  Dice dice(1);
  const bool has_domains = GENERATE(false, true);
  const Settings with =
      scenario_with(random_parts(dice), std::string(has_domains ? "[hardware]\nserver_endpoints=2\n" : "") +
                                            "[workload]\ntraffic='ring:ranks=4'\neffort=0")
          .settings(settings());
  Analysis analysis(chosen.shape, with);
  const Cluster cluster(analysis, chosen.p, chosen.copies);
  const Count for_flows = 100 * std::ssize(traffic.flows);
  tbb::task_arena(1).execute([&] { analysis.graph(); });  // whose own share grows with the threads
  REQUIRE(analysis.spare_memory() < for_flows / 2);
  if (has_domains) {
    map_cluster(traffic, DomainMachine(cluster, Routing::paths), cluster);
  } else {
    map_cluster(traffic, Machine(analysis, chosen.p, Routing::paths), cluster);
  }
  CHECK(analysis.spare_memory() > for_flows / 2);
}

}  // namespace topofront::test
