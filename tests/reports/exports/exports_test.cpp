#include <sstream>

#include "engine/io/graphs/graph_formats.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("an anynet file numbers endpoints from 0, and warns of parallel links") {
  const Sandbox box;
  const Outcome plain = box.run("export mesh:mu=3,n=1,p=2 --to booksim");
  CHECK(plain.out ==
        "router 0 node 0 node 1 router 1\nrouter 1 node 2 node 3 router 2\nrouter 2 node 4 node 5\n");
  CHECK(plain.err.empty());
  CHECK_THAT(box.run("export hyperx:dims=2,trunks=3 --to booksim").err,
             Contains("merges parallel links") && Contains("2 links"));
}

TEST_CASE("an ibsim file reads back as the same network") {
  const Sandbox box;
  const std::string name = "fattree:k=8,levels=3,leaves=9,p=3";
  const std::string file = box.write("fabric", box.run("export " + name + " --to ibsim").out);
  const Graph read = read_graph_file(file, kUnbounded).graph;
  CHECK(std::ranges::equal(read.targets(), analyse(name).graph().targets()));
  for (const char* metric : {"endpoints", "radix", "mean_path"})
    CHECK(metric_of("file:" + file, metric) == metric_of(name, metric));
}

TEST_CASE("Slurm gets a tree whole, and is told what else loses") {
  const Sandbox box;
  const Outcome tree = box.run("export fattree:k=4,levels=2,leaves=2 --to slurm");
  CHECK_THAT(
      tree.out,
      EndsWith(".\nSwitchName=s0 Nodes=n[0-1]\nSwitchName=s1 Nodes=n[2-3]\nSwitchName=s2 Switches=s[0-1]\n"));
  CHECK_THAT(tree.err, Contains("loses parallel links") && !Contains("not a tree"));
  box.write("hosts", "a\nb\nc\nd\ne\nf\n");
  const Outcome flat = box.run("export dragonfly:a=2,h=1 --to slurm --hosts hosts");
  CHECK_THAT(flat.out, Contains("SwitchName=s5 Nodes=f\nSwitchName=g0 Switches=s[0-1]\n") &&
                           Contains("SwitchName=root Switches=g[0-2]\n"));
  CHECK_THAT(flat.err, Contains("not a tree"));
}

TEST_CASE("the cable list uses each port once, and adds up to the bill") {
  const Sandbox box;
  const std::string name = "dragonfly:a=3,g=4,t=5,p=20";
  std::set<std::string> ports;
  std::map<std::string, int> counts;
  double metres = 0;
  for (const Record& cable :
       records(box.run("export " + name + " --to cables --floor rack_endpoints=16").out)) {
    CHECK(ports.insert(cable.at("from_switch") + ":" + cable.at("from_port")).second);
    CHECK(ports.insert(cable.at("to_switch") + cable.at("to_endpoint") + ":" + cable.at("to_port")).second);
    ++counts[cable.at("part")];
    metres += std::stod(cable.at("length_m"));
  }
  for (const Record& line : records(box.run("bom " + name + " --floor rack_endpoints=16").out)) {
    if (line.at("kind") == "cable") CHECK(counts[line.at("part")] == std::stoi(line.at("count")));
    if (line.at("part") == "total") CHECK(metres == Approx(std::stod(line.at("length_m"))));
  }
  CHECK(counts.size() == 2);
}

TEST_CASE("pictures show every design, node and link, and escape their text") {
  const Sandbox box;
  const auto occurrences = [](const std::string& text, const std::string& word) {
    int count = 0;
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) ++count;
    return count;
  };
  for (const auto& family : registry().families()) {
    if (takes_path(*family)) continue;
    const std::string& name = family->info().example;
    const std::string picture = box.run("export " + name + " --to svg").out;
    CHECK(occurrences(picture, "<title>node ") == std::stoi(metric_of(name, "nodes")));
    CHECK(occurrences(picture, "<path ") == std::stoi(metric_of(name, "links")));
    CHECK_THAT(picture, !Contains("nan"));
  }
  CHECK(box.run("export hypercube:n=12 --to svg").code == 2);
  box.write("<a&b>.toml", "[families.slimfly]\nq='3..5'\n");
  CHECK(box.run("search '<a&b>.toml' -o f.svg && \"$TOPOFRONT\" hist slimfly:q=5 hypercube:n=9 -o h.svg && "
                "\"$TOPOFRONT\" faults slimfly:q=5 -o c.svg")
            .code == 0);
  CHECK(occurrences(box.read("f.svg"), "<title>slimfly:q=") == 3);
  CHECK_THAT(box.read("f.svg"), Contains("&lt;a&amp;b&gt;"));
  CHECK_THAT(box.read("h.svg"), Contains("hypercube:n=9") && !Contains("nan"));
  CHECK_THAT(box.read("c.svg"), Contains("still connected") && !Contains("nan"));
  CHECK(box.run("bom slimfly:q=5 -o b.svg").code == 2);
}

TEST_CASE("a report in any dialect reads back as the plain one") {
  const Sandbox box;
  box.write("t.csv", "scenario,nodes_max,families\n-a,900,mesh slimfly\n");
  const std::string plain = box.run("search t.csv --all -").out;
  CHECK_THAT(box.run("eval slimfly:q=5 --csv-dialect excel-eu").out,
             StartsWith("\uFEFFdesign;family;") && Contains(";1,85714285714;") && EndsWith("\r\n"));
  for (const std::string dialect : {"excel", "excel-eu"}) {
    box.write("saved.csv", box.run("search t.csv --all - --csv-dialect " + dialect).out);
    CHECK(box.run("report saved.csv").out == plain);
  }
  box.write("bad.csv", "design,family,nodes,links\nx,y,1,many\n");
  CHECK_THAT(box.run("report bad.csv").err, Contains("bad.csv:2: links must be a number"));
}

TEST_CASE("parallel links keep their own classes in an export") {
  const Sandbox box;
  box.write("net.csv", "from,to,speed\na,b,100G\na,b,400G\n");
  CHECK_THAT(box.run(GENERATE("export file:net.csv --to graphml", "export file:net.csv --to dot")).out,
             Contains("100G") && Contains("400G"));
}

TEST_CASE("a page does without the distances of a design that is past the memory") {
  const Sandbox box;
  REQUIRE(box.run("eval jellyfish:size=8000,d=30 -o j.csv").code == 0);
  CHECK(box.run("report j.csv -o j.html --memory 1M").code == 0);
}

}  // namespace topofront::test
