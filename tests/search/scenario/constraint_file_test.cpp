#include "search/scenario/constraint_file.hpp"

#include "engine/base/text.hpp"
#include "search/scenario/scenario_table.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

using Names = std::vector<std::string>;

std::vector<Scenario> scenario_table(const std::string& csv) {
  return parse_scenario_table(decode_text("t.csv", csv), registry());
}

}  // namespace

TEST_CASE("every way of writing a range is understood") {
  const auto cubes = [](const std::string& range) {
    return join(feasible_of("[constraints]\nnodes={max=64}\n[families.hypercube]\nn=" + range), " ");
  };
  CHECK(cubes("3") == "hypercube:n=3");
  CHECK(cubes("'1..2'") == "hypercube:n=1 hypercube:n=2");
  CHECK(cubes("[6, 4]") == "hypercube:n=4 hypercube:n=6");
  CHECK(cubes("{ min = 2, max = 99, step = 3 }") == "hypercube:n=2 hypercube:n=5");
  CHECK(cubes("'any'") == cubes("'2..6'"));
}

TEST_CASE("values that a family cannot build are skipped in a range") {
  CHECK(feasible_of("[families.slimfly]\nq='1..7'") ==
        Names{"slimfly:q=3", "slimfly:q=4", "slimfly:q=5", "slimfly:q=7"});
  CHECK(feasible_of("[families.slimfly]\nq=[2,6,7]") == Names{"slimfly:q=7"});
  CHECK(feasible_of("[families.dragonfly]\na=2\nh='1..3'\narrangement='circulant'") ==
        Names{"dragonfly:a=2,h=2,arrangement=circulant"});
}

TEST_CASE("shared parameters yield to a family's own") {
  CHECK(feasible_of("[parameters]\np=[1,2]\nn=2\n[families.hypercube]\n[families.mesh]\nmu=3\np=5") ==
        Names{"hypercube:n=2", "hypercube:n=2,p=2", "mesh:mu=3,n=2,p=5"});
}

TEST_CASE("objectives are chosen from the constraints, and the run says which") {
  const auto chosen = [](const std::string& line) {
    return scenario("[constraints]\n" + line).notes.at(0).text;
  };
  CHECK_THAT(chosen("endpoints={min=5}\nnodes={min=5}"), Contains("minimize nodes, links, mean_path"));
  CHECK_THAT(chosen("endpoints={min=5,max=9}"),
             Contains("maximize throughput; minimize nodes, links, mean_path, diameter"));
  CHECK_THAT(chosen("endpoints={min=5,max=9}\n[families.mesh]"), !Contains("throughput"));
  CHECK_THAT(chosen("nodes={min=5}"), Contains("minimize degree, diameter, mean_path"));
  CHECK_THAT(chosen("nodes={max=5}"), Contains("maximize nodes; minimize degree, diameter"));
  const Remark last = scenario("[constraints]\nnodes={max=5}\n[parameters]\np='any'").notes.back();
  CHECK(last.warns);
  CHECK_THAT(last.text, Contains("oversubscribed"));
  CHECK(std::ranges::count(scenario("[parameters]\np=4").notes, true, &Remark::warns) == 0);
}

TEST_CASE("a decimal bound is met exactly") {
  CHECK(feasible_of("[constraints]\nmean_path={min=1.2,max=1.2}\n[families.symplectic]") ==
        Names{"symplectic:M=1,n=2"});
}

TEST_CASE("a wrong constraint file is refused with its line and cause") {
  const auto [toml, place, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"[constraint]", ":1:", "did you mean 'constraints'"},
      {"[constraints]\n\nradx = {max=4}", ":3:", "did you mean 'radix'"},
      {"[constraints]\nradix = {maximum=4}", ":2:", "did you mean 'max'"},
      {"[constraints]\nradix = 4", ":2:", "needs a min"},
      {"[constraints]\nnodes = {min=9,max=4}", ":2:", "min 9 is above max 4"},
      {"[constraints]\nnodes = {max=-4}", ":2:", "negative"},
      {"[constraints]\nnodes = {max=4.5}", ":2:", "whole number"},
      {"[constraints]\nmean_path = {max=nan}", ":2:", "must be a number"},
      {"[constraints]\nnodes = {max=4}\nNodes = {max=5}", ":3:", "twice"},
      {"[constraints]\nnodes = {max=1,000}", ":2:", "not valid TOML"},
      {"radix = {max=4}", ":1:", "under [constraints]"},
      {"[objectives]\nminimize = ['nodes',\n'meanpath']", ":3:", "did you mean 'mean_path'"},
      {"[objectives]\nminimize = ['nodes']\nmaximize = ['nodes']", ":3:", "both"},
      {"[families.dragonfy]", ":1:", "did you mean 'dragonfly'"},
      {"[families.slimfly]\nq = 6", ":2:", "prime power"},
      {"[families.slimfly]\nq = '9..5'", ":2:", "above max"},
      {"[families.slimfly]\nq = []", ":2:", "no values"},
      {"[families.slimfly]\nz = 1", ":2:", "use one of: q, p"},
      {"[families.dragonfly]\nh = 3\narrangement = 'circulant'", ":3:", "even h"},
      {"[families.slimfly]\n[parameters]\nq = 6", ":3:", "prime power"},
      {"[parameters]\nzz = 1", ":2:", "unknown parameter"},
      {"version = 2", ":1:", "upgrade"},
      {"", ":1:", "empty"},
      {"a = " + std::string(100'000, '['), ":1:", "nested"},
      {"\n" + replace_all(std::string(100'000, 'a'), "a", "a.") + "a = 1", ":2:", "nested"},
  }));
  CHECK_THAT(refusal([toml = toml] { scenario(toml); }), Contains("test.toml" + place) && Contains(cause));
}

TEST_CASE("a space without end, or past the limit, is refused") {
  CHECK_THAT(refusal([] { front_of("[constraints]\nradix={max=64}\n[families.mesh]"); }),
             Contains("test.toml") && Contains("mesh") && Contains("max on nodes"));
  CHECK_THAT(refusal([] { front_of("[constraints]\nnodes={max=64}\n[families.mesh]\np='any'"); }),
             Contains("nothing limits p"));
  CHECK_THAT(refusal([] { front_of("[constraints]\nnodes={max=1e18}\n[families.mesh]"); }),
             Contains("past the limit"));
  CHECK_THAT(refusal([] { front_of("[families.slimfly]\nq=5\np='1..1000000000000'"); }),
             Contains("past the limit"));
  CHECK(!front_of("[constraints]\nradix={max=16}\n[families.dragonfly]\n[families.slimfly]").empty());
  CHECK(!front_of("[constraints]\ndiameter={max=6}\n[families.mesh]\n[families.symplectic]").empty());
}

TEST_CASE("a row of a scenario table is the same search as a constraint file") {
  const std::vector<Scenario> rows = scenario_table(
      "Scenario;Radix max;Nodes max;Families;Maximize;Minimize;Dragonfly.a;p;Remarks\n"
      "one;12;200,0;Dragonfly slimfly;endpoints;radix mean_path;2 4..5;1 .. 3;ask the vendor\n"
      ";;8;hypercube;;;;\n");
  REQUIRE(rows.size() == 2);
  CHECK(names_of(search(rows[0], {}, settings()).rows) ==
        front_of("[constraints]\nradix={max=12}\nnodes={max=200}\n[objectives]\nmaximize=['endpoints']"
                 "\nminimize=['radix','mean_path']\n"
                 "[families.dragonfly]\na=[2,4,5]\n[families.slimfly]\n[parameters]\np='1..3'"));
  CHECK(rows[1].name == "scenario 2");
  CHECK(rows[1].constraints.size() == 1);
}

TEST_CASE("a wrong scenario table is refused with its line and cause") {
  CHECK_THAT(refusal([] { scenario_table("title\nscenario,radx_max\na,4"); }),
             Contains("t.csv:2:") && Contains("'radix_max'"));
  CHECK_THAT(refusal([] { scenario_table("scenario,nodes_max\na,\"1,000\""); }),
             Contains("t.csv:2:") && Contains("ambiguous"));
  CHECK_THAT(refusal([] { scenario_table("scenario,nodes_max\na,4\na,5"); }),
             Contains("t.csv:3:") && Contains("twice"));
  CHECK_THAT(refusal([] { scenario_table("scenario,slimfly.q\n\na,6"); }),
             Contains("t.csv:3:") && Contains("prime power"));
  CHECK_THAT(refusal([] { scenario_table("scenario,a\nx,\"4,8\""); }), Contains("whole number"));
  CHECK_THAT(refusal([] { scenario_table("scenario,nodes_max\n"); }), Contains("no scenarios"));
}

}  // namespace topofront::test
