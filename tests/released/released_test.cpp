// What users of the first release have stored or built keeps working.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

class ReleasedFiles : public Sandbox {
 public:
  ReleasedFiles() { std::filesystem::copy(source_path("tests/released/files"), path("")); }
};

}  // namespace

TEST_CASE("the released plan gives the released front") {
  const ReleasedFiles box;
  for (const std::string options : {"", "--no-prune", "--threads 1"})
    CHECK(box.run("search plan.toml " + options).out == box.read("front.csv"));
}

TEST_CASE("the released cache opens, and its results are used") {
  const ReleasedFiles box;
  // A wider question is not in the cache as a whole, so it takes the results one by one.
  box.write("wider.toml", replace_all(box.read("plan.toml"), "min = 0.3", "min = 0.301"));
  for (const std::string plan : {"wider.toml", "plan.toml"}) {
    CHECK(box.run("search --cache cache.sqlite --summary run.json " + plan).out == box.read("front.csv"));
    CHECK(nlohmann::json::parse(box.read("run.json"))["cache"]["reused"] > 0);
  }
}

TEST_CASE("the released cache is marked as version 2 once it has a result in that form, and not before") {
  const ReleasedFiles box;
  const auto version = [&] {
    return static_cast<int>(box.read("cache.sqlite").at(63));
  };  // SQLite's user_version
  REQUIRE(box.run("eval hypercube:n=3 --cache cache.sqlite").code == 0);
  CHECK(version() == 1);
  REQUIRE(box.run("eval hypercube:n=3 --metrics resilience --cache cache.sqlite").code == 0);
  CHECK(version() == 2);
  CHECK(box.run("search plan.toml --cache cache.sqlite").out == box.read("front.csv"));
}

TEST_CASE("a question keeps its fingerprint, and so its place in a cache") {
  // If this fails because a method's version was raised, take the new fingerprint.
  const ReleasedFiles box;
  box.write("c.toml",
            box.read("plan.toml") + "\n[workload]\ntraffic='ring:ranks=8'\nrouting='ecmp'\neffort=0\n");
  REQUIRE(box.run("search c.toml --capacity local=2 --floor slack_m=1 --summary run.json").code == 0);
  CHECK(nlohmann::json::parse(box.read("run.json"))["fingerprint"] ==
        "ae37729a432762e947cd20c72cd8889908da5b709eedaa0955e938c98de95b2f");
}

TEST_CASE("the released shards merge into the released front, whatever the methods' versions are") {
  const ReleasedFiles box;
  CHECK(box.run("merge part-0.shard part-1.shard").out == box.read("front.csv"));
  // The versions reach a shard only through its fingerprint.
  for (const std::string name : {"part-0.shard", "part-1.shard"}) {
    auto shard = nlohmann::json::parse(split(box.read(name), "\n").at(1));
    shard["fingerprint"] = digest("other versions");
    box.write(name, fmt::format("topofront shard 1\n{}\n{}\n", shard.dump(), digest(shard.dump())));
  }
  CHECK(box.run("merge part-0.shard part-1.shard").out == box.read("front.csv"));
}

TEST_CASE("the released report reads back whole") {
  const ReleasedFiles box;
  CHECK(box.run("report front.csv").out == box.read("front.csv"));
  REQUIRE(box.run("search plan.toml -o today.csv").code == 0);
  CHECK(box.run("diff front.csv today.csv").code == 0);
}

TEST_CASE("the released placement gets the released scores") {
  const ReleasedFiles box;
  std::vector<Record> scores =
      records(box.run("map ring:ranks=24,shuffle=3 torus:dims=4x3,p=2 --score placement.csv").out);
  std::vector<Record> expected = records(box.read("scores.csv"));
  REQUIRE(scores.size() == expected.size());
  scores.back().erase("placement");
  expected.back().erase("placement");
  CHECK(scores == expected);
}

TEST_CASE("random graphs keep the wiring that their names had") {
  const auto [name, sum] = GENERATE(table<std::string, std::string>({
      {"jellyfish:size=2000,d=70,seed=3", "6a8e3f348c96033e"},
      {"jellyfish:size=70000,d=5", "720c91b5db9ce085"},
      {"jellyfish:size=41,d=30", "1cfd9d85a0ba094b"},
      {"xpander:d=20,lift=33", "8ce4650836c9ded7"},
  }));
  CHECK(digest(Sandbox().run("export --to edges " + name).out).substr(0, 16) == sum);
}

TEST_CASE("a plugin built on the released headers works") {
  const Sandbox box;
  const auto run = [&](const std::string& arguments) {
    return box.run("--plugin '" TOPOFRONT_BUILD "/tests/libreleased_prism.so' " + arguments);
  };
  CHECK(run("families --check prism").code == 0);
  const Outcome cube = run("eval prism:ring=4 --metrics bisection_ratio --capacity rung=0.5");
  CHECK(records(cube.out).at(0).at("mean_path") == metric_of("hypercube:n=3", "mean_path"));
  CHECK(records(cube.out).at(0).at("bisection_ratio") == "0.25");
  CHECK_THAT(cube.err, Contains("half a ring is 2"));
  box.write("c.toml",
            "[constraints]\nradix={max=6}\nendpoints={min=40,max=90}\nthroughput={min=0.2}\n[objectives]\n"
            "minimize=['cost']\nmaximize=['throughput']\n[families.prism]\np='any'\n");
  const Outcome front = run("search c.toml --verify");
  CHECK(records(front.out).at(0).at("design") == "prism:ring=7,p=3");
  CHECK(front.out == run("search c.toml --no-prune").out);
  CHECK_THAT(front.err, Contains("prism: p is free"));
}

TEST_CASE("a released plugin with the name of a later family takes its place, with a note") {
  const Sandbox box;
  const auto run = [&](const std::string& arguments) {
    return box.run("--plugin '" TOPOFRONT_BUILD "/tests/libreleased_kautz.so' " + arguments);
  };
  const Outcome cube = run("eval kautz:ring=4");
  CHECK(records(cube.out).at(0).at("nodes") == "8");
  CHECK_THAT(cube.err, Contains("takes the place of the built-in one"));
  box.write("c.toml", "[constraints]\nnodes={max=12}\n[parameters]\nring=6\n");
  REQUIRE(run("search c.toml --all all.csv").code == 0);
  CHECK_THAT(box.read("all.csv"), Contains("kautz:ring=6") && !Contains("kautz:b="));
}

}  // namespace topofront::test
