#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {

TEST_CASE("no output replaces an input or another output, by any name") {
  const Sandbox box;
  const std::map<std::string, std::string> inputs = {
      {"h", "a\nb\n"},
      {"g.csv", "x,y\n0,1\n"},
      {"t.csv", "src,dst,bytes\n0,1,5\n"},
      {"p.csv", "rank,node\n0,0\n1,1\n"},
      {"parts.csv", read_file(source_path("examples/parts.csv"))},
      {"run.0.prof", "E\t0\t1\t3 bytes\t1 msgs sent\n"},
      {"run.1.prof", "E\t1\t0\t3 bytes\t1 msgs sent\n"},
      {"c.toml", "[families.file]\npaths=['g.csv,columns=x,y']\n"}};
  for (const auto& [name, text] : inputs) box.write(name, text);
  REQUIRE(box.shell("ln -s h soft && ln h hard && ln -s new.csv dangling.csv && ln -s . here").code == 0);
  for (const char* arguments :
       {"export mesh:dims=2 --to slurm --hosts h -o h", "export mesh:dims=2 --to slurm --hosts h -o soft",
        "export mesh:dims=2 --to slurm --hosts soft -o here/h",
        "export mesh:dims=2 --to slurm --hosts h -o hard", "export mesh:dims=2 --to slurm --hosts h >> h",
        "export mesh:dims=2 --to slurm --hosts h -o /dev/stdout >> h",
        "eval file:g.csv,p=2 --columns x,y -o g.csv", "eval mesh:dims=2 -o new.csv -o dangling.csv",
        "eval mesh:dims=2 --catalogue parts.csv,columns=part -o parts.csv",
        "eval mesh:dims=2 --traffic t.csv -o t.csv", "map t.csv mesh:dims=2 --score p.csv --link-loads p.csv",
        "map run.0.prof mesh:dims=2 --to mpich -o run.1.prof", "search c.toml -o g.csv",
        "search c.toml --summary c.toml", "search c.toml --cache g.csv",
        "search c.toml --cache new --summary new-wal", "explain c.toml mesh:dims=2 --cache g.csv"}) {
    INFO(arguments);
    CHECK(box.run(arguments).code == 2);
    for (const auto& [name, text] : inputs) CHECK(box.read(name) == text);
  }
}

TEST_CASE("a mistake in a small file is found before the network is built") {
  const Sandbox box;
  box.write("bad", "what is this\n");
  // With so little memory, building the graph would end the run with another code.
  for (const char* arguments : {"map bad", "map ring:ranks=4 --score bad",
                                "map ring:ranks=4 --to slurm --hosts bad", "export --to slurm --hosts bad"}) {
    const Outcome outcome = box.run(fmt::format("{} hypercube:n=24 --memory 10M", arguments));
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, Contains("bad:1"));
  }
  CHECK(box.run("map ring:ranks=4 hypercube:n=24 --memory 10M").code == 4);
}

TEST_CASE("options for a file become part of its design's name, from a flag, a plan or a table") {
  const Sandbox box;
  box.write("plan/a.csv", "foo,bar,baz\nx,s1,s2\nx,n1,s1\ny,n2,s2\nz,n3,s2\n");
  const std::string name = "file:plan/a.csv,columns=bar,baz,servers=n*";
  const auto only_row = [&](const std::string& arguments) {
    const Outcome outcome = box.run(arguments);
    INFO(arguments << ": " << outcome.err);
    REQUIRE(outcome.code == 0);
    return records(outcome.out).at(0).at("design") + " " + records(outcome.out).at(0).at("endpoints");
  };
  box.write("plan/all.toml", "[families.file]\npaths=['a.csv']\ncolumns=['bar','baz']\nservers='n*'\n");
  box.write("plan/own.toml", "[families.file]\npaths=['a.csv,servers=n*']\nservers='s*'\n");
  box.write("plan/t.csv", "families,file.paths,file.columns,file.servers\nfile,a.csv,\"bar,baz\",n*\n");
  REQUIRE(box.run("search plan/all.toml --shard 0/1 -o part.shard").code == 0);
  for (const std::string& arguments :
       {"eval '" + name + "'", std::string("eval file:plan/a.csv --servers 'n*' --columns bar,baz"),
        std::string("search plan/all.toml"), std::string("search plan/own.toml --columns bar,baz"),
        std::string("search plan/t.csv"), std::string("merge part.shard")})
    CHECK(only_row(arguments) == name + " 3");
  CHECK(only_row("eval file:plan/a.csv,p=5 --columns bar,baz --servers 'n*'") == name + ",p=5 10");
  CHECK_THAT(box.run("eval mesh:dims=3 --from dot").err, Contains("there is none"));
  box.write("odd,from=x", "0 1\n");
  CHECK(only_row("eval file:odd,from=x") == "file:odd,from=x 2");
}

TEST_CASE("the cache tells fabrics apart that differ only in a link's speed") {
  const Sandbox box;
  const std::string dump = read_file(source_path("tests/fuzz/seeds/iblinkinfo.txt"));
  box.write("c.toml", "[families.file]\npaths=['dump']\n[report]\nmetrics=['throughput','bisection']\n");
  for (const auto& [width, values] :
       std::map<std::string, std::string>{{"1X", "0.5 1.25"}, {"2X", "1 1.5"}, {"4X", "1 2"}}) {
    box.write("dump", replace_all(dump, "( 1X", "( " + width));
    const Record row = records(box.run("search c.toml --cache c.sqlite").out).at(0);
    CHECK(row.at("throughput") + " " + row.at("bisection") == values);
  }
}

TEST_CASE("a report reads back from JSON, from a workbook and from pandas") {
  const Sandbox box;
  box.write("t.csv",
            "scenario,nodes_min,nodes_max,families,mesh.mu\n=a_x0041_\x0B\uFFFF,,300,mesh "
            "slimfly,\nvast,1e16,2e16,mesh,10001\n");
  REQUIRE(box.run("search t.csv -o f.csv -o f.json -o f.xlsx --all all.csv").code == 0);
  CHECK(box.run("report f.json").out == box.read("f.csv"));
  CHECK(box.run("report f.xlsx").out == box.read("all.csv"));
  CHECK(box.run("report f.xlsx --sheet front").out == box.read("f.csv"));
  CHECK(box.run("diff f.json f.xlsx").code == 0);
  box.write("none.json", "[{\"incomplete\": 1}]\n");
  CHECK_THAT(box.run("diff f.json none.json").err, Contains("incomplete front"));
  box.write("cut.json", box.read("f.json").substr(0, 400));
  CHECK_THAT(box.run("report cut.json").err, Contains("cut.json:") && Contains("cut short"));
  const Record saved =
      records(box.run(fmt::format("report '{}'", case_path("other/report-from-pandas.csv"))).out).at(0);
  CHECK(saved.at("param_a") == "2");
  CHECK(saved.at("nodes") == "18");
}

TEST_CASE("a plan from standard input is read as its file is, with paths from the working folder") {
  const Sandbox box;
  box.write("net.edges", "0 1\n1 2\n");
  const std::string name = GENERATE("plan.toml", "plan.csv");
  box.write("plan.toml", "\uFEFF[families.file]\r\npaths = ['net.edges']\r\n");
  box.write("plan.csv", "scenario,families,file.paths\na,file,net.edges\n");
  const Outcome piped = box.shell("cat " + name + " | \"$TOPOFRONT\" search - --summary run.json");
  CHECK(records(piped.out).at(0).at("design") == "file:net.edges");
  CHECK(piped.out == box.run("search " + name).out);
  CHECK_THAT(box.read("run.json"), Contains(box.shell("sha256sum " + name).out.substr(0, 64)));
  CHECK_THAT(box.run("explain - file:net.edges <" + name).out, Contains("on the front"));
  CHECK_THAT(box.run("search - -o plan.csv <plan.csv").err, Contains("already an input"));
}

TEST_CASE("bad standard input is refused by its line") {
  const Sandbox box;
  CHECK_THAT(box.run("search -").err, Contains("<stdin>:1: the file is empty"));
  CHECK_THAT(box.shell("printf '[constraints]\\nradx={max=1}' | \"$TOPOFRONT\" search -").err,
             Contains("<stdin>:2: "));
  CHECK_THAT(box.shell("yes | \"$TOPOFRONT\" search -").err, Contains("past the limit"));
}

}  // namespace topofront::test
