#include "engine/analysis/bisection.hpp"
#include "engine/analysis/throughput.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

struct Counter : Facet {
  explicit Counter(Analysis& analysis) : cuts(&analysis.facet<Cuts>()) {}
  void shed() noexcept override { ++sheds; }

  Cuts* cuts;
  int sheds = 0;
};

}  // namespace

TEST_CASE("a graph in memory is analysed without a family") {
  const std::vector<Edge> ring = {{0, 1}, {1, 2}, {2, 3}, {3, 0}};
  Analysis analysis(Graph(4, ring, 4), settings());
  CHECK(analysis.paths() == Paths{2, Rational(4, 3)});
  CHECK(analysis.facet<Cuts>().of_hosts().best().number == Rational(2));
  analysis.shed();
  CHECK(analysis.facet<Throughput>().even_split(2).number == Rational(7, 8));
}

TEST_CASE("a facet is made once, may use others, and is told when memory is given back") {
  Analysis analysis = analyse("hypercube:n=3");
  Counter& counter = analysis.facet<Counter>();
  CHECK(&analysis.facet<Counter>() == &counter);
  CHECK(counter.cuts == &analysis.facet<Cuts>());
  analysis.graph();
  analysis.shed();
  CHECK((counter.sheds == 1 && analysis.built_graph() == nullptr));
}

TEST_CASE("a facet gets the memory that it needs, up to the limit") {
  const Settings tight{.memory = std::make_shared<MemoryBudget>(Count{1} << 30)};
  Analysis analysis = analyse("hypercube:n=3", tight);
  analysis.require_spare(Count{1} << 29, "this");
  CHECK(analysis.spare_memory() >= Count{1} << 29);
  CHECK_THROWS_WITH(analysis.require_spare(Count{1} << 30, "that"),
                    Contains("beside the graph, that needs 1.0 GiB"));
}

}  // namespace topofront::test
