#include "search/diagnosis/explain.hpp"
#include "search/diagnosis/hair_miss.hpp"
#include "search/diagnosis/nearest_miss.hpp"
#include "search/diagnosis/verify.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("the nearest miss of each bound is found") {
  const std::vector<NearestMiss> misses = nearest_misses(
      scenario("[constraints]\nnodes={min=100}\ndegree={max=7}\n[families.slimfly]"), settings());
  REQUIRE(misses.size() == 2);
  CHECK(misses[0].relaxed.str() == "nodes >= 100");
  CHECK(misses[0].design->name() == "slimfly:q=5");
  CHECK(misses[1].design->name() == "slimfly:q=8");
  CHECK(misses[1].value.str() == "12");
}

TEST_CASE("the hunt for a miss that keeps receding is given up") {
  // No torus is that resilient, however many endpoints it may have.
  const std::vector<NearestMiss> misses =
      nearest_misses(scenario(read_file(source_path("tests/data/cases/slow-nearest-miss.toml"))), settings());
  REQUIRE(misses.size() == 2);
  CHECK((misses[0].relaxed.str() == "endpoints <= 53" && misses[0].capped && !misses[0].design));
  CHECK(misses[1].design->name() == "torus:dims=3x3x3");
}

TEST_CASE("explain tells infeasible, dominated, front and unsearched designs apart") {
  const Scenario asked =
      scenario("[constraints]\ndegree={max=7}\nnodes={max=100}\n[families.slimfly]\n[families.mesh]");
  const auto explained = [&](const std::string& name) {
    return explain(asked, design(name), settings(), {});
  };
  using Standing = Explanation::Standing;
  CHECK(explained("slimfly:q=5").standing == Standing::on_front);
  CHECK(explained("slimfly:q=7").broken.at(0).constraint->str() == "degree <= 7");
  CHECK(explained("dragonfly:a=1000,h=1000,arrangement=nautilus").broken.size() == 2);
  CHECK(explained("mesh:mu=3,n=3").dominator->design.name() == "slimfly:q=4");
  CHECK(explained("hypercube:n=2").standing == Standing::not_searched);
  CHECK(explained("slimfly:q=5,p=1").standing == Standing::not_searched);
}

TEST_CASE("verification passes true rows, and catches a false one") {
  const std::vector<const Metric*> columns = metric_columns({});
  std::vector<Row> rows =
      search(
          scenario("families='symplectic mesh hypercube dragonfly slimfly'\n[constraints]\nnodes={max=60}"),
          columns, settings())
          .rows;
  CHECK(verify(rows, columns, settings()).exact == std::ssize(rows));
  CHECK(verify(rows, columns, {.memory = std::make_shared<MemoryBudget>(2000)}).skipped > 0);
  Value& mean = *rows.back().values[7];
  mean.number = *mean.number + Rational(1, kMaxNodes);
  CHECK_THROWS_WITH(verify(rows, columns, settings()), Contains("mean_path"));
}

}  // namespace topofront::test
