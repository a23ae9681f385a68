// What a report adds unasked: the runner-up, the price flips and the nearest misses.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/digest.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

TEST_CASE("a merge has the runner-up and the nearest misses that it cannot search for") {
  const Sandbox box;
  box.write("t.csv",
            "scenario,radix_max,endpoints_min,endpoints_max,diameter_max,minimize,families\n"
            "one price,10,50,80,4,cost,torus dragonfly slimfly\nnone,4,600,700,2,cost,torus dragonfly\n");
  REQUIRE(box.run("search t.csv -o whole.html -o whole.xlsx").code == 3);
  CHECK_THAT(box.read("whole.html"), Contains("than the runner-up") && Contains("misses with"));
  for (int i = 0; i < 4; ++i) box.run(fmt::format("search t.csv --shard {0}/4 -o {0}.shard", i));
  REQUIRE(box.run("merge 3.shard 1.shard 0.shard 2.shard -o merged.html -o merged.xlsx").code == 3);
  CHECK((box.read("merged.html") == box.read("whole.html")));
  CHECK((box.read("merged.xlsx") == box.read("whole.xlsx")));
}

TEST_CASE(
    "a front of several points at one price has a runner-up, and a family that ties is no dearer rival") {
  const Sandbox box;
  box.write("c.toml",
            "constraints.endpoints={min=200,max=400}\nparameters.p='3..6'\nfamilies.dragonfly={a=4,h=4}\n"
            "objectives={minimize=['cost','mean_path'],maximize='throughput'}\n");
  const std::string flips = box.run("search c.toml -o front.csv --price-flips -").out;
  const std::vector<Record> front = records(box.read("front.csv"));
  REQUIRE(front.size() == 2);
  REQUIRE(front[0].at("cost") == front[1].at("cost"));
  CHECK(records(flips).at(0).at("against") == "runner-up");
  for (int i = 0; i < 3; ++i) box.run(fmt::format("search c.toml --shard {0}/3 -o {0}.shard", i));
  CHECK(box.run("merge 0.shard 1.shard 2.shard --price-flips -").out == flips);

  box.write("tie.toml",
            "constraints={nodes={min=16,max=16},degree={min=4}}\nobjectives.minimize='cost'\nparameters.p=1\n"
            "families={torus={},hypercube={},hyperx={dims='4x4'}}\n");
  CHECK_THAT(box.run("search tie.toml --by-family own.csv").err,
             Contains("than the runner-up") && !Contains("of another family"));
}

TEST_CASE("a page and a shard are written although some nearest misses do not fit in memory") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={radix={max=64},endpoints={min=100000,max=110000},diameter={max=2}}\n"
            "objectives={minimize='cost',maximize='throughput_optimal'}\n");
  REQUIRE(box.run("search c.toml -q --memory 16M -o whole.csv -o whole.html").code == 3);
  REQUIRE(box.run("search c.toml -q --memory 16M --shard 0/1 -o 0.shard").code == 0);
  CHECK(box.run("merge 0.shard").out == box.read("whole.csv"));
  CHECK_THAT(box.read("whole.html"), Contains("oft:q=37"));  // one that fits
}

TEST_CASE("price flips that do not fit in memory fail only a run that asks for them") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={radix={max=64},endpoints={min=400000,max=410000}}\nobjectives.minimize='cost'\n"
            "parameters.p=16\nfamilies.jellyfish.d='20..21'\n");
  REQUIRE(box.run("search c.toml -q --shard 0/1 -o 0.shard").code == 0);
  const Outcome roomy = box.run("merge 0.shard");
  CHECK_THAT(roomy.err, Contains("than the runner-up"));
  const Outcome tight = box.run("merge 0.shard --memory 1M");
  CHECK(tight.code == 0);
  CHECK(tight.out == roomy.out);
  CHECK(box.run("merge 0.shard --memory 1M --price-flips p.csv").code == 4);
}

TEST_CASE("a rival that does not fit in memory takes no other's price flips with it") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={radix={max=16},endpoints={min=100,max=200}}\nobjectives.minimize='cost'\n"
            "report.baseline='jellyfish:size=25000,d=20,p=16'\n[families.torus]\n");
  REQUIRE(box.run("search c.toml -q --shard 0/1 -o 0.shard").code == 0);
  CHECK_THAT(box.run("merge 0.shard").err, Contains("than the runner-up") && Contains("than the baseline"));
  CHECK_THAT(box.run("merge 0.shard --memory 1M").err,
             Contains("than the runner-up") && !Contains("than the baseline"));
}

TEST_CASE("a merge keeps the power of ten of a nearest miss") {
  const Sandbox box;
  box.write(
      "c.toml",
      "constraints.moore_ratio.min=0.5\nobjectives.minimize='diameter'\nfamilies.torus.dims='3x3000'\n");
  REQUIRE(box.run("search c.toml -o whole.html").code == 3);
  REQUIRE(box.run("search c.toml --shard 0/1 -o 0.shard").code == 0);
  REQUIRE(box.run("merge 0.shard -o merged.html").code == 3);
  CHECK_THAT(box.read("whole.html"), Contains("e-713"));
  CHECK((box.read("merged.html") == box.read("whole.html")));
}

TEST_CASE("a feasible design of a size that was not sampled is no miss, and hides none") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={nodes={min=50,max=80},degree={min=6,max=6},edge_density={max=0.08}}\n"
            "objectives.minimize='cost'\n[families.jellyfish]\n");
  const Outcome outcome = box.run("search c.toml -o f.html");
  CHECK(outcome.code == 3);
  CHECK_THAT(outcome.err, Contains("jellyfish:size=80,d=6,seed=1 breaks none"));
  CHECK_THAT(box.read("f.html"), Contains("misses with") && Contains("size=80,d=6,seed=1 beaten by nothing"));
  box.write("c.toml", box.read("c.toml") + "size=80\n");
  CHECK(box.run("search c.toml").code == 0);
}

TEST_CASE("a feasible design of a size that was not sampled stands for its family, off the front") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={nodes={min=50,max=60},degree={min=6,max=6},edge_density={max=0.1017}}\n"
            "objectives.minimize='cost'\n[families.jellyfish]\n");
  CHECK_THAT(box.run("search c.toml --by-family own.csv").err,
             Contains("not among the designs that were searched"));
  const Record row = records(box.read("own.csv")).at(0);
  CHECK(row.at("design") == "jellyfish:size=60,d=6,seed=1");
  CHECK(row.at("on_front") == "0");
  CHECK(row.at("misses").empty());
}

TEST_CASE("a runner-up that is unknown is blamed on the time limit only if that stopped it") {
  const Sandbox box;
  // The second row would take years, so the limit passes after the first has its whole front.
  box.write("t.csv",
            "scenario,families,maximize,minimize,jellyfish.size,jellyfish.d,nodes_min,nodes_max\n"
            "quick,torus,,cost,,,9,16\nendless,jellyfish,resilience,nodes,20..900000,6,,\n");
  REQUIRE(box.run("search t.csv --time-limit 2s --shard 0/1 -o 0.shard").code == 5);
  for (const std::string command : {"search t.csv --time-limit 2s", "merge 0.shard"}) {
    CHECK_THAT(box.run(command + " -q --price-flips p.csv -o f.csv -o f.html").err,
               Contains("warning: the time limit stopped the search for the runner-up"));
    CHECK(records(box.read("f.csv")).at(0).at("incomplete") == "0");
    CHECK_THAT(box.read("f.html"),
               Contains("The time limit stopped the search") && !Contains("a longer search"));
  }

  box.write("c.toml", "constraints.nodes={min=9,max=16}\nobjectives.minimize='cost'\n[families.torus]\n");
  REQUIRE(box.run("search c.toml --shard 0/1 -o 0.shard").code == 0);
  auto shard = nlohmann::json::parse(box.shell("sed -n 2p 0.shard").out);
  shard["scenarios"][0]["decision"]["runner_up"].clear();
  box.write("0.shard", box.shell("head -1 0.shard").out + shard.dump() + '\n' + digest(shard.dump()) + '\n');
  CHECK_THAT(box.run("merge 0.shard").err, Contains("takes a longer search") && !Contains("time limit"));
}

TEST_CASE("a design that is dearer than its rival is called the cheapest of the front only") {
  const Sandbox box;
  box.write("c.toml",
            "constraints={radix={max=16},endpoints={min=200,max=400}}\nobjectives.minimize='mean_path'\n"
            "report.metrics=['cost']\n");
  CHECK_THAT(box.run("search c.toml --by-family own.csv").err,
             Contains("The front's cheapest design") && Contains("more than the cheapest of another"));
}

}  // namespace
}  // namespace topofront::test
