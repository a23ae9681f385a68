#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"
#include "search/study/cache.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// Every family, and every kind of costly result.
const char* const kSweep =
    "[constraints]\nradix={max=12}\nendpoints={min=60,max=70}\nbisection_ratio={min=0.4}\nthroughput={min=0."
    "3}\n[objectives]\nminimize=['cost','mean_path']\n"
    "[parameters]\np='3..6'\ng='any'\n[workload]\ntraffic='ring:ranks=60'\neffort=0\n[report]\nmetrics=['"
    "resilience','bisection_lower','dilation']\n";

nlohmann::json summary_of(const Sandbox& box, const std::string& arguments) {
  REQUIRE(box.run(arguments + " --cache cache --summary summary.json -o front.csv").code == 0);
  CHECK(box.read("front.csv") == box.run(arguments).out);
  return nlohmann::json::parse(box.read("summary.json"));
}

}  // namespace

TEST_CASE("a cache spares all costly work on a rerun, and is never used for another question") {
  const Sandbox box;
  box.write("c.toml", kSweep);
  const auto cold = summary_of(box, "search c.toml");
  CHECK(cold["cache"]["stored"] > 10);
  CHECK(cold["inputs"]["c.toml"] == box.shell("sha256sum c.toml").out.substr(0, 64));
  const auto warm = summary_of(box, "search c.toml");
  CHECK(warm["cache"]["stored"] == 0);
  CHECK(warm["scenarios"][0]["stages"]["cuts"] == 0);
  box.write("wider.toml", replace_all(kSweep, "min=0.3}", "min=0.29}"));
  CHECK(summary_of(box, "search wider.toml")["cache"]["reused"] > 10);
  for (const std::string change :
       {"--seed 2", "--capacity link=2", "--floor slack_m=9", "--catalogue parts.csv", "--all all.csv"}) {
    box.write("parts.csv", "part,kind,ports,price\nS,switch,12,100\nC,cable,,1\n");
    summary_of(box, "search c.toml " + change);
  }
}

TEST_CASE("a new price list recomputes only the bill, and a changed graph file everything") {
  const Sandbox box;
  box.write("c.toml",
            "[families.file]\npaths=['g.edges']\n[cost]\ncatalogue='parts.csv'\n[report]\nmetrics=['"
            "throughput','resilience']\n");
  const auto stored = [&](const char* graph, int price) {
    box.write("g.edges", graph);
    box.write("parts.csv", fmt::format("part,kind,ports,price\nS,switch,12,{}\nC,cable,,1\n", price));
    const auto summary = summary_of(box, "search c.toml");
    CHECK(summary["inputs"].size() == 3);
    return summary["cache"]["stored"].get<int>();
  };
  const int everything = stored("0 1\n1 2\n2 3\n", 100);
  CHECK(stored("0 1\n1 2\n2 3\n", 200) == 2);  // the bill, and the search as a whole
  CHECK(stored("0 1\n0 2\n0 3\n", 200) == everything);
}

TEST_CASE("a sweep that is killed at random moments goes on to the same bytes") {
  const Sandbox box;
  box.write("c.toml", kSweep);
  const std::string command = "\"$TOPOFRONT\" search c.toml -q --all all.csv --cache cache -o front.csv";
  REQUIRE(box.run("search c.toml --all expected_all.csv -o expected.csv").code == 0);
  Dice dice(16);
  int killed = 0;
  for (int sweep = 0; sweep < 4; ++sweep) {
    box.shell("rm -f cache* front.csv all.csv");
    for (int blow = 0; blow < 10; ++blow) {
      const std::string signal = std::array{"KILL", "TERM", "INT"}[dice(0, 2)];
      killed +=
          box.shell(fmt::format("timeout -s {} 0.{:03} {}", signal, dice(1, 20 + 15 * blow), command)).code ==
                  0
              ? 0
              : 1;
    }
    REQUIRE(box.shell(command).code == 0);
    CHECK(box.read("front.csv") == box.read("expected.csv"));
    CHECK(box.read("all.csv") == box.read("expected_all.csv"));
  }
  CHECK(killed > 0);
}

TEST_CASE("a sweep goes on after a full disk, and two can share a cache") {
  const Sandbox box;
  box.write("c.toml", kSweep);
  const std::string expected = box.run("search c.toml").out;
  CHECK(box.shell("ulimit -f 200; \"$TOPOFRONT\" search c.toml --cache cache").code == 4);
  CHECK(box.run("search c.toml --cache cache").out == expected);
  CHECK(box.shell("\"$TOPOFRONT\" search c.toml --cache both -o a.csv & \"$TOPOFRONT\" search c.toml --cache "
                  "both -o b.csv && wait $!")
            .code == 0);
  CHECK(box.read("a.csv") == expected);
  CHECK(box.read("b.csv") == expected);
}

TEST_CASE("a damaged, foreign or newer cache is reported and left as it is") {
  const Sandbox box;
  box.write("c.toml", "[families.jellyfish]\nsize=40\nd='3..9'\n");
  REQUIRE(box.run("search c.toml --cache cache").code == 0);
  const std::string sound = box.read("cache");
  std::string newer = sound;
  newer[63] = kCacheFormat + 1;  // the last byte of SQLite's user_version
  std::string flipped = sound;
  flipped[flipped.rfind("\"40/1\"") + 1] = '9';
  for (const std::string& bytes :
       {newer, flipped, sound.substr(0, sound.size() / 2), std::string("x"), std::string(5000, 'x')}) {
    box.shell("rm -f cache*");
    box.write("cache", bytes);
    const Outcome outcome = box.run("search c.toml --cache cache");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, Contains("left as it is"));
    CHECK((box.read("cache") == bytes));
  }
}

TEST_CASE("merged shards give the bytes of the unsharded run") {
  const int shards = GENERATE(1, 3, 16);
  const Sandbox box;
  box.write("c.toml", kSweep);
  box.write("t.csv",
            "scenario,nodes_max,families,minimize,maximize\na,3000,mesh "
            "symplectic,moore_ratio,nodes\nb,900,slimfly polarfly,,\n");
  for (const std::string arguments : {"c.toml", "t.csv"}) {
    REQUIRE(box.run(fmt::format("search {} -o front.csv --all all.csv -o front.xlsx", arguments)).code == 0);
    for (int i = 0; i < shards; ++i) {
      REQUIRE(
          box.run(fmt::format("search {} --shard {}/{} -o 'front-{{shard}}'", arguments, i, shards)).code ==
          0);
      REQUIRE(
          box.run(fmt::format("search {} --shard {}/{} --all 'all-{{shard}}'", arguments, i, shards)).code ==
          0);
    }
    CHECK(box.run("merge front-*").out == box.read("front.csv"));
    CHECK(box.run("merge $(ls -r all-*) --all - -o merged.xlsx").out == box.read("all.csv"));
    CHECK((box.read("merged.xlsx") == box.read("front.xlsx")));
  }
}

TEST_CASE("merge names a missing, repeated, truncated or foreign shard") {
  const Sandbox box;
  box.write("c.toml", "[families.slimfly]\nq='3..20'\n");
  box.shell(
      "for i in 0 1; do \"$TOPOFRONT\" search c.toml --shard $i/2 -o s$i; done; \"$TOPOFRONT\" search c.toml "
      "--shard 1/2 --seed 2 -o other; head -c -9 s1 > cut; cp s0 twin; \"$TOPOFRONT\" search c.toml --shard "
      "1/2 --no-prune -o unpruned");
  const auto [files, words] = GENERATE(table<std::string, std::string>(
      {{"s0", "missing shard 1/2"},
       {"s0 s1 twin", "twin: shard 0/2 is repeated"},
       {"s0 cut", "cut:3: this shard is truncated"},
       {"s0 other", "other: this shard is from another search"},
       {"s0 unpruned", "unpruned: this shard shared the work out differently"},
       {"s0 c.toml", "c.toml:1: this is not a shard"},
       {"s0 s1 --all a.csv", "only fronts"}}));
  const Outcome outcome = box.run("merge " + files);
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE("an automatic shard follows a job array, srun and mpiexec") {
  const Sandbox box;
  box.write("c.toml", kSweep);
  const std::string command = " \"$TOPOFRONT\" search c.toml --shard auto -o 's{shard}'";
  CHECK(box.shell("env -i" + command).code == 2);
  box.shell(
      "SLURM_ARRAY_TASK_ID=1 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=2 SLURM_PROCID=0 SLURM_NTASKS=8" +
      command);
  box.shell("SLURM_PROCID=1 SLURM_NTASKS=2" + command);
  const std::string expected = box.run("search c.toml").out;
  CHECK(box.run("merge s0 s1").out == expected);
}

TEST_CASE("an automatic shard follows MPICH's ranks", "[tools]") {
  const Sandbox box;
  box.write("c.toml", "[families.slimfly]\nq='3..20'\n");
  CHECK(
      box.shell("mpiexec.mpich -hosts localhost -n 3 \"$TOPOFRONT\" search c.toml --shard auto -o 's{shard}'")
          .code == 0);
  CHECK(box.run("merge s0 s1 s2").out == box.run("search c.toml").out);
}

TEST_CASE("an automatic shard is refused where it would be the wrong share") {
  const Sandbox box;
  box.write("c.toml", "[families.slimfly]\nq='3..20'\n");
  const auto task = [&](int id, int first, int last) {
    return box.shell(fmt::format(
        "SLURM_ARRAY_TASK_ID={} SLURM_ARRAY_TASK_MIN={} SLURM_ARRAY_TASK_MAX={} SLURM_ARRAY_TASK_COUNT={} "
        "\"$TOPOFRONT\" search c.toml --shard auto -o 's{{shard}}'",
        id, first, last, last - first + 1));
  };
  for (int id = 0; id < 4; ++id) REQUIRE(task(id, 0, 3).code == 0);
  for (const Outcome& redone : {task(2, 2, 2), task(0, 0, 0), task(2, 2, 3), task(1, 0, 1)}) {
    CHECK(redone.code == 2);
    CHECK_THAT(redone.err, Contains("--shard $SLURM_ARRAY_TASK_ID/N"));
  }
  const std::string first_task =
      " SLURM_PROCID=0 SLURM_NTASKS=16 \"$TOPOFRONT\" search c.toml --shard auto -o t";
  CHECK_THAT(box.shell(first_task).err, Contains("start it with srun"));
  CHECK(box.shell("SLURM_STEP_NUM_TASKS=16" + first_task).code == 0);
  CHECK(
      box.shell("SLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_COUNT=1 SLURM_STEP_NUM_TASKS=16" + first_task).code ==
      0);
  CHECK(box.run("merge s0 s1 s2 s3").out == box.run("search c.toml").out);
}

TEST_CASE("diff lists what entered, left and moved") {
  const Sandbox box;
  box.write("old.csv",
            "scenario,design,family,nodes,mean_path\na,x,f,10,1.85714285714\na,y,f,20,2\n*b|,x,f,10,2\n");
  box.write("saved.csv",
            "\uFEFFScenario;Design;Family;Nodes;Mean "
            "path\r\n*b|;x;f;10;2\r\na;y;f;20,0;2\r\na;x;f;10;1,857142857\r\n;;;;\r\n");
  box.write("new.csv",
            "scenario,design,family,nodes,mean_path\na,x,f,10,1.85714285714\na,z,f,20,2\n*b|,x,f,10,2.02\n");
  CHECK(box.run("diff old.csv saved.csv").code == 0);
  const Outcome outcome = box.run("diff old.csv new.csv");
  CHECK(outcome.code == 1);
  CHECK(outcome.out ==
        "scenario,change,design,metric,old,new,relative_change,nodes,mean_path,estimated\n"
        "*b|,moved,x,mean_path,2,2.02,0.01,,,\na,entered,z,,,,,20,2,\na,left,y,,,,,20,2,\n");
  CHECK(records(box.run("diff old.csv new.csv --tolerance 1%").out).size() == 2);
  CHECK(records(box.run("diff old.csv new.csv --tolerance 0.009").out).size() == 3);
  CHECK_THAT(box.run("diff old.csv new.csv --format markdown").out,
             Contains("|---|") && Contains("| \\*b\\| | moved |"));
  CHECK(box.run("diff old.csv missing.csv").code == 2);
}

TEST_CASE("the cron script prints only what changed") {
  const Sandbox box;
  const std::string command =
      "TOPOFRONT=\"$TOPOFRONT\" '" + source_path("examples/nightly/nightly.sh") + "' c.toml reports";
  box.write("c.toml", "[families.slimfly]\nq='3..5'\n");
  for (int night = 0; night < 2; ++night) CHECK(box.shell(command + " 2>&1; echo $?").out == "0\n");
  box.write("c.toml", "[families.slimfly]\nq='3..7'\n");
  CHECK_THAT(box.shell(command).out, Contains("| entered | slimfly:q=7 |"));
}

}  // namespace topofront::test
