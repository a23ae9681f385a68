#include <fmt/format.h>

#include "engine/io/graphs/graph_formats.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("every format that is read round-trips") {
  const Sandbox box;
  const std::string lone = "file:" + box.write("lone.graph", "5 2\n\n3\n2 4\n3\n\n");
  const std::string fabric = "file:" + source_path("tests/fuzz/seeds/fabric.txt");
  for (const std::string& name : {std::string("slimfly:q=4"), std::string("hypercube:n=1"),
                                  std::string("dragonfly:a=2,g=3,t=4"), lone, fabric}) {
    for (const std::string format : {"edges", "metis", "mtx", "graphml"}) {
      if (name == fabric && format == "edges") continue;  // an edge list cannot say which nodes are hosts
      INFO(name << " as " << format);
      const std::string file =
          box.write("exported", box.run(fmt::format("export {} --to {}", name, format)).out);
      const Graph read = read_graph_file(file, kUnbounded).graph;
      Analysis original = analyse(name);
      CHECK(std::ranges::equal(read.offsets(), original.graph().offsets()));
      CHECK(std::ranges::equal(read.targets(), original.graph().targets()));
      CHECK(read.hosts() == original.graph().hosts());
    }
  }
}

TEST_CASE("exports have their stated layout") {
  const Sandbox box;
  CHECK(box.run("export hypercube:n=2 --to edges").out == "0 1\n0 2\n1 3\n2 3\n");
  CHECK(box.run("export hypercube:n=2 --to metis").out == "4 4\n2 3\n1 4\n1 4\n2 3\n");
  CHECK(box.run("export hypercube:n=1 --to dot").out ==
        "graph \"hypercube:n=1\" {\n  0;\n  1;\n  0 -- 1;\n}\n");
  CHECK(box.run("export mesh:mu=3,n=1 --to distances").out == "0,1,2\n1,0,1\n2,1,0\n");
  CHECK(box.run("export symplectic:M=1,n=2 --to nodes").out ==
        "node,l1,l2\n0,0,0\n1,2,0\n2,1,1\n3,0,2\n4,2,2\n");
  box.write("named.csv", "a,=b\n");
  CHECK(box.run("export file:named.csv --to nodes").out == "node,name\n0,a\n1,'=b\n");
  CHECK(box.run("export file:named.csv --to edges -o named.csv").code == 2);
  CHECK(box.run("export hypercube:n=2").code == 2);
}

TEST_CASE("export streams a graph that is far larger than memory") {
  const Sandbox box;
  CHECK(box.run("export hypercube:n=50 --to edges --memory 1M | head -n 2").out == "0 1\n0 2\n");
  CHECK(box.run("export hypercube:n=50 --to mtx -o /dev/full").code == 4);
}

TEST_CASE("files enter a search by paths relative to the constraint file") {
  const Sandbox box;
  box.write("plan/ring.edges", "0 1\n1 2\n2 3\n3 0\n");
  box.write("plan/halves.edges", "0 1\n2 3\n");
  box.write("plan/c.toml",
            "[objectives]\nminimize=['mean_path']\n[families.hypercube]\nn=2\n[families.file]\npaths=['ring."
            "edges','halves.edges']\n");
  const Outcome outcome = box.run("search plan/c.toml --verify");
  const std::vector<Record> front = records(outcome.out);
  REQUIRE(front.size() == 2);
  CHECK(front[0].at("design") == "file:plan/ring.edges");
  CHECK_THAT(outcome.err, Contains("2 components") && Contains("ranks last"));

  const Record halves = records(box.run("eval file:plan/halves.edges --p 3 --metrics components").out).at(0);
  CHECK(halves.at("design") == "file:plan/halves.edges,p=3");
  CHECK(halves.at("components") == "2");
  CHECK(halves.at("diameter").empty());
  CHECK(halves.at("mean_path").empty());
  CHECK(records(box.run("eval " + halves.at("design")).out).at(0).at("endpoints") == "12");
}

TEST_CASE("a fabric's endpoints and radix count its own adapters") {
  const std::string fabric = "file:" + source_path("tests/fuzz/seeds/fabric.txt");
  CHECK(metric_of(fabric, "endpoints") == "3");
  CHECK(metric_of(fabric, "radix") == "3");
  CHECK(metric_of(fabric, "mean_path") == "2");
  CHECK(metric_of(fabric, "moore_ratio").empty());
}

}  // namespace topofront::test
