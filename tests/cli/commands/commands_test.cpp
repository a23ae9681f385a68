#include <nlohmann/json.hpp>

#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

const char* const kSmallSearch =
    "[constraints]\nnodes = { max = 100 }\n[families.slimfly]\n[families.mesh]\n";

}  // namespace

TEST_CASE("eval and hist write their columns in order") {
  const Sandbox box;
  CHECK(box.run("eval slimfly:q=5").out ==
        "design,family,nodes,links,lowest_degree,degree,endpoints,radix,diameter,mean_path,density,edge_"
        "density,moore_ratio,estimated,param_q,param_p\n"
        "slimfly:q=5,slimfly,50,175,7,7,200,11,2,1.85714285714,,0.142857142857,1,,5,4\n");
  CHECK(box.run("eval slimfly:q=5 --method bfs").out == box.run("eval slimfly:q=5").out);
  CHECK(box.run("hist hypercube:n=1 mesh:mu=3,n=1").out ==
        "design,distance,pairs\nhypercube:n=1,0,2\nhypercube:n=1,1,2\n\"mesh:mu=3,n=1\",0,3\n\"mesh:mu=3,n="
        "1\",1,4\n\"mesh:mu=3,n=1\",2,2\n");
  CHECK(
      nlohmann::json::parse(box.run("--format json eval hypercube:n=3 --p 010").out).at(0).at("endpoints") ==
      80);
}

TEST_CASE("search writes the front, all feasible designs and a summary") {
  const Sandbox box;
  box.write("c.toml", kSmallSearch);
  const Outcome outcome = box.run("search c.toml -o front.csv -o front.json --all all.csv --verify");
  CHECK(outcome.code == 0);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Contains("considered") && Contains("verified") && Contains("maximize nodes"));
  std::vector<Record> all = records(box.read("all.csv"));
  CHECK(all.size() == 15);
  std::erase_if(all, [](const Record& row) { return row.at("on_front") == "0"; });
  for (Record& row : all) row.erase("on_front");
  CHECK(records(box.read("front.csv")) == all);
  CHECK(nlohmann::json::parse(box.read("front.json")).size() == all.size());
  const Outcome quiet = box.run("search c.toml --quiet --no-prune --threads 3");
  CHECK(quiet.out == box.read("front.csv"));
  CHECK(quiet.err.empty());
  CHECK(box.run("search c.toml --dry-run").out == "family,candidates\nmesh,11\nslimfly,4\n");
}

TEST_CASE("a search with nothing feasible writes a header, and says what came closest") {
  const Sandbox box;
  box.write("c.toml", "[constraints]\nnodes = { min = 100 }\ndegree = { max = 7 }\n[families.slimfly]\n");
  const Outcome outcome = box.run("search c.toml -o front.csv");
  CHECK(outcome.code == 3);
  CHECK_THAT(box.read("front.csv"), StartsWith("design,family,") && EndsWith("param_p\n"));
  CHECK_THAT(outcome.err, Contains("nodes >= 100 removed 3") && Contains("slimfly:q=8 has degree 12"));
}

TEST_CASE("a scenario table gives one front per row, however it was saved") {
  const Sandbox box;
  box.write("clean.csv", "scenario,nodes_max,families\n=lab,20,slimfly\nhall,8,hypercube\n");
  box.write("saved.csv",
            "\uFEFFOptions;;\r\n;;\r\nScenario;Nodes max;Families\r\n=lab; 20,0 "
            ";SlimFly\r\nhall;8;hypercube\r\n;;\r\n");
  const Outcome outcome = box.run("search clean.csv");
  CHECK_THAT(outcome.out, StartsWith("scenario,design,") && Contains("\n'=lab,slimfly:q=3,") &&
                              Contains("\nhall,hypercube:n=3,"));
  CHECK(box.run("search saved.csv").out == outcome.out);
}

TEST_CASE("bad input is exit 2, and leaves an existing output alone") {
  const Sandbox box;
  box.write("good.toml", kSmallSearch);
  box.write("bad.toml", "[constraints]\nradx = { max = 4 }\n");
  box.write("open.toml", "[constraints]\nradix = { max = 8 }\n");
  box.write("long.toml", std::string(2'000'000, '#'));
  box.write("front.csv", "precious");
  for (const std::string arguments :
       {"search bad.toml", "search open.toml", "search long.toml", "search missing.toml", "search .",
        "search good.toml --threads -1", "search good.toml --threads 0", "search good.toml --memory lots",
        "search good.toml --format xml", "search good.toml --all front.csv", "search good.toml --all all.pdf",
        "search good.toml --bogus", "eval slimfly:q=6", "eval", "eval slimfly:q=5 --metrics nope", "serch"}) {
    INFO(arguments);
    const Outcome outcome = box.run(arguments + " -o front.csv");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, Contains("topofront: "));
    CHECK(box.read("front.csv") == "precious");
  }
  CHECK(box.files().size() == 5);
}

TEST_CASE("a failed write is exit 4, and damages nothing") {
  const Sandbox box;
  box.write("c.toml", kSmallSearch);
  box.write("front.csv", "precious");
  CHECK(box.run("search c.toml -o front.csv --all nowhere/all.csv").code == 4);
  CHECK(box.run("search c.toml -o front.csv -o /dev/full").code == 4);
  CHECK(box.run("search c.toml > /dev/full").code == 4);
  CHECK(box.shell("ulimit -f 1; \"$TOPOFRONT\" search c.toml -q -o front.csv").code == 4);
  CHECK(box.read("front.csv") == "precious");
  CHECK(box.files() == std::vector<std::string>{"c.toml", "front.csv"});
}

TEST_CASE("an output is written through a link, not over it") {
  const Sandbox box;
  CHECK(
      box.shell("ln -s real.csv link.csv && \"$TOPOFRONT\" eval slimfly:q=5 -o link.csv && test -L link.csv")
          .code == 0);
  CHECK(records(box.read("real.csv")).size() == 1);
}

TEST_CASE("explain, families and metrics answer in words or as tables") {
  const Sandbox box;
  box.write("c.toml", kSmallSearch);
  CHECK_THAT(box.run("explain c.toml slimfly:q=8").out, Contains("nodes <= 100") && Contains("128"));
  CHECK_THAT(box.run("explain c.toml mesh:mu=3,n=3").out, Contains("dominated by slimfly:q=4"));
  CHECK(records(box.run("explain c.toml slimfly:q=5 --format csv").out).at(0).at("standing") == "on_front");
  CHECK(records(box.run("families slimfly").out).at(0).at("values") == "3 or more");
  CHECK_THAT(box.run("families --format table").out, Contains("nautilus"));
  CHECK(records(box.run("metrics").out).size() == all_metrics().size());
  CHECK_THAT(box.run("hist --help").out, Contains("Example:"));
  CHECK_THAT(box.run("--version").out, StartsWith("topofront "));
}

TEST_CASE("every example runs from another directory") {
  const Sandbox box;
  int examples = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("examples"))) {
    if (entry.path().extension() != ".toml" && entry.path().filename() != "sites.csv") continue;
    INFO(entry.path());
    const Outcome outcome = box.run("search '" + entry.path().string() + "'");
    CHECK(outcome.code == 0);
    CHECK(!records(outcome.out).empty());
    ++examples;
  }
  CHECK(examples >= 4);
}

}  // namespace topofront::test
