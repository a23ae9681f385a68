#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("init writes a file that a search accepts, and never overwrites one") {
  const Sandbox box;
  CHECK(box.run("init plan.toml --radix 16 --endpoints 96").code == 0);
  const Outcome outcome = box.run("search plan.toml");
  CHECK(outcome.code == 0);
  CHECK(std::stod(records(outcome.out).at(0).at("bisection_ratio")) >= 0.5);
  CHECK_THAT(outcome.err, Contains("ranking only") && Contains("flows") && !Contains("oversubscribed"));
  CHECK(box.run("init plan.toml").code == 2);
  CHECK(box.run("init --radix 16 --endpoints 96").out == box.read("plan.toml"));
}

TEST_CASE("init weighs cost against bandwidth, but for the largest networks only offers to") {
  const Sandbox box;
  for (const std::string form : {"init", "init --ai"}) {
    CHECK_THAT(box.run(form + " --endpoints 65536").out, Contains("\nmaximize = "));
    CHECK_THAT(box.run(form + " --endpoints 131072").out, Contains("\n# maximize = "));
  }
}

TEST_CASE("bom lists parts and totals, and keeps a part's name as text") {
  const Sandbox box;
  box.write(
      "parts.csv",
      "part,kind,ports,max_length_m,price,price_per_m,watts\n=S,switch,4,,100,,10\nC,cable,,5,1,2,0.5\n");
  CHECK(box.run("bom hypercube:n=1 --catalogue parts.csv --floor within_rack_m=1.5").out ==
        "part,kind,count,length_m,cost,watts\n'=S,switch,2,,200,20\nC,cable,3,4.5,12,1.5\ntotal,,,4.5,212,21."
        "5\n");
  const Outcome outcome = box.run("bom hypercube:n=4 --catalogue parts.csv");
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err, Contains("no switch in the catalogue has 5 ports"));
}

TEST_CASE("a design that no part can build is infeasible, with that reason") {
  const Sandbox box;
  box.write("plan/parts.csv", "part,kind,ports,price\nS,switch,4,100\nC,cable,,1\n");
  box.write("plan/c.toml",
            "[objectives]\nmaximize=['nodes']\nminimize=['cost']\n[families.hypercube]\nn='2..5'\n[cost]"
            "\ncatalogue='parts.csv'\n");
  const Outcome outcome = box.run("search plan/c.toml");
  CHECK(records(outcome.out).size() == 2);
  CHECK_THAT(outcome.err, Contains("no parts in the catalogue can build 2"));
  CHECK_THAT(box.run("explain plan/c.toml hypercube:n=4").out,
             Contains("no switch in the catalogue has 5 ports"));
  box.write("large.csv", "part,kind,ports,price\nS,switch,9,100\nC,cable,,1\n");
  CHECK(records(box.run("search plan/c.toml --catalogue large.csv").out).size() == 4);
}

TEST_CASE("estimated names the metrics that are not exact") {
  const Sandbox box;
  const auto rows = records(
      box.run("eval hypercube:n=4 slimfly:q=13 --metrics bisection,bisection_lower,throughput,resilience")
          .out);
  CHECK(rows.at(0).at("estimated") == "resilience");
  CHECK(rows.at(1).at("estimated") == "bisection resilience");
  CHECK(records(box.run("eval dragonfly:a=4,h=2 --metrics bisection --capacity global=2").out)
            .at(0)
            .at("bisection") == "24");
  CHECK_THAT(box.run("eval hypercube:n=4 --capacity globl=2").err, Contains("did you mean 'global'"));
  CHECK(box.run("eval hypercube:n=4 --capacity link=0").code == 2);
}

TEST_CASE("a search notes the front rows that meet a minimum only on an unproved cut") {
  const Sandbox box;
  // This Slim Fly's ratio is proved to be 0.650, and its best known cut gives 0.654.
  box.write("tight.toml", "[constraints]\nbisection_ratio={min=0.652}\n[families.slimfly]\nq=13\n");
  box.write("loose.toml", "[constraints]\nbisection_ratio={min=0.65}\n[families.slimfly]\nq=13\n");
  CHECK_THAT(box.run("search tight.toml").err,
             Contains("not proved, for 1 design on the front: slimfly:q=13"));
  CHECK_THAT(box.run("search loose.toml").err, !Contains("not proved"));
}

TEST_CASE("faults gives the same bytes for a seed on any number of threads") {
  const Sandbox box;
  const Outcome outcome = box.run("faults slimfly:q=5 --shares 0,30%,1 --threads 1");
  CHECK(outcome.out == box.run("faults slimfly:q=5 --shares 0,30%,1 --threads 4").out);
  CHECK(outcome.out != box.run("faults slimfly:q=5 --shares 0,30%,1 --seed 2").out);
  const auto rows = records(outcome.out);
  CHECK(rows.at(0).at("mean_path") == "1.85714285714");
  CHECK(rows.at(0).at("mean_path_sd") == "0");
  CHECK(std::stod(rows.at(0).at("connected_low")) == Approx(0.8389).margin(1e-4));
  CHECK(std::stod(rows.at(1).at("mean_path_sd")) > 0);
  CHECK(rows.at(2).at("connected") == "0");
  CHECK(box.run("faults slimfly:q=5 --shares 2").code == 2);
}

}  // namespace topofront::test
