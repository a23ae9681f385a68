#include "engine/graph/orbits.hpp"

#include "engine/base/disjoint_sets.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("an arc shares its orbit with every arc between the images of its ends") {
  Analysis analysis = analyse(GENERATE("dragonfly:a=3,g=4,t=5,arrangement=relative", "slimfly:q=5",
                                       "fattree:k=4,levels=3", "hyperx:dims=3x2,trunks=2"));
  const Graph& graph = analysis.graph();
  const std::vector<Symmetry> symmetries = analysis.topology().symmetries();
  REQUIRE(!symmetries.empty());
  std::vector<std::pair<Count, Count>> ends;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Node other : graph.neighbours(node)) ends.emplace_back(node, other);
  }
  DisjointSets<Count> orbits(ends.size());
  for (const Symmetry& symmetry : symmetries) {
    for (Count arc = 0; arc < graph.arcs(); ++arc) {
      const std::pair image(symmetry(ends[arc].first), symmetry(ends[arc].second));
      for (Count other = 0; other < graph.arcs(); ++other) {
        if (ends[other] == image) orbits.join(arc, other);
      }
    }
  }
  std::vector<Count> expected(graph.arcs());
  for (Count arc = 0; arc < graph.arcs(); ++arc) expected[arc] = orbits.find(arc);
  CHECK(arc_orbits(graph, symmetries) == expected);
}

TEST_CASE("a symmetry that loses a link gives no orbits") {
  const std::vector<Symmetry> turn = {[](Count node) { return (node + 1) % 5; }};
  CHECK_THROWS_AS(arc_orbits(analyse("mesh:mu=5,n=1").graph(), turn), RunError);
}

}  // namespace topofront::test
