#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {
namespace {

std::string iblinkinfo() { return read_file(source_path("tests/fuzz/seeds/iblinkinfo.txt")); }

std::string without_line(const std::string& text, size_t number) {
  std::vector<std::string_view> lines = split(text, "\n");
  lines.erase(lines.begin() + static_cast<Count>(number) - 1);
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

}  // namespace

TEST_CASE("each kind of graph file gives its right values") {
  const auto [name, values] = GENERATE(table<std::string, std::string>({
      {"netbox-cables.csv", "nodes=6 links=8 mean_path=1.46666666667"},
      {"device-port.csv", "nodes=3 links=3"},
      {"id-column.csv", "nodes=3 links=3"},
      {"reversed-cables.csv", "links=4"},
      {"pandas-index.csv", "nodes=4 links=4"},
      {"r-row-names.csv", "nodes=4 links=4"},
      {"repeated-header.csv", "nodes=4 links=4"},
      {"adjacency.csv", "nodes=4 links=4"},
      {"footer.csv", "nodes=3 links=3"},
      {"no-break-space.csv", "nodes=3 links=3"},
      {"hash-in-name.csv", "nodes=5 links=6"},
      {"inch-mark.csv", "nodes=3 links=2"},
      {"golf-grid.edges", "nodes=9 links=12 mean_path=2"},
      {"ptm.dot", "nodes=4 links=4"},
      {"ring.anynet", "nodes=6 diameter=3"},
      {"topology.conf", "nodes=4 links=3 endpoints=12"},
      {"ns3-dumbbell.txt", "nodes=2 links=1 endpoints=4"},
      {"ibnetdiscover-p.txt", "nodes=2 links=1 endpoints=2"},
      {"hdr100.topo", "bisection_ratio=1 throughput=1"},
      {"speeds.dump", "bisection_ratio=1"},
      {"host-default.graphml", "endpoints=2 mean_path=2"},
      {"host-number.graphml", "endpoints=2 mean_path=2"},
  }));
  const Sandbox box;
  // The text says what it is, under any name.
  for (const std::string& path :
       {case_path("graphs/" + name), box.write("unnamed", read_file(case_path("graphs/" + name)))}) {
    for (const std::string_view value : split(values, " ")) {
      INFO(name << " as " << path << ": " << value);
      CHECK(metric_of("file:" + path, std::string(split(value, "=")[0])) == split(value, "=")[1]);
    }
  }
}

TEST_CASE("one fabric reads the same from each tool") {
  const std::string bytes = GENERATE(
      as<std::string>(),
      "SwitchName=a Nodes=n[08-09],login # two\nswitchname = b \\\n  NODES=\"r[1-1]n7\" "
      "LinkSpeed=1\nSwitchName=c Switches=a,b\n",
      "SwitchName=a Level=0 LinkSpeed=1 Nodes=n[1-3]\nSwitchName=b Level=0 LinkSpeed=1 Nodes=n4\n"
      "SwitchName=c Level=1 LinkSpeed=1 Nodes=n[1-4] Switches=a,b\n",
      "---\n- topology: flat\n  flat: true\n- topology: t\n  tree:\n    switches:\n      - switch: c\n       "
      " children: a,b\n"
      "      - switch: a\n        nodes: n[1-3]\n      - {switch: b, nodes: n4}\n",
      "SW 1 1 0x01 4x HDR - SW 3 1 0x03 ( 'a' - 'c' )\nSW 3 1 0x03 4x HDR - SW 1 1 0x01 ( 'c' - 'a' )\n"
      "SW 2 1 0x02 4x HDR - SW 3 2 0x03 ( 'b' - 'c' )\nSW 3 2 0x03 4x HDR - SW 2 1 0x02 ( 'c' - 'b' )\n"
      "SW 3 3 0x03 4x SDR                                    'c'\nSW 2 2 0x02 4x HDR - CA 7 1 0x14 ( 'b' - "
      "'n4' )\n"
      "SW 1 2 0x01 4x HDR - CA 4 1 0x11 ( 'a' - 'n1' )\nSW 1 3 0x01 4x HDR - CA 5 1 0x12 ( 'a' - 'n2' )\n"
      "SW 1 4 0x01 4x HDR - CA 6 1 0x13 ( 'a' - 'n3' )\n",
      "from_switch,to_switch,to_endpoint\na,c,\nb,c,\na,,n1\na,,n1\na,,n2\nb,,n3\n");
  INFO(bytes);
  CHECK(wiring_text(graph_in("f", bytes)) == "a-c b-c; a=3 b=1");
  CHECK(wiring_text(graph_in("f", replace_all(bytes, " ", "\u00A0"))) == "a-c b-c; a=3 b=1");
}

TEST_CASE("the simulators' files read as their simulators read them") {
  CHECK(wiring_text(
            graph_in("f", "router 0 node 0 node 1 5 router 1 15\nrouter 1 router 0\nnode 2 router 1\n")) ==
        "0-1; 0=2 1=1");
  const StoredGraph ns3 = graph_in(
      "f", "4 2 3\n0 3\n1 0 100Gbps 1us 0\n2 3 100Gbps 1us 0\n0 3 400Gbps 1us 0\n\nFirst line: totals\n");
  CHECK(wiring_text(ns3) == "0-3; 0=1 3=1");
  CHECK(ns3.speeds.at(0).capacity == 4);
  CHECK(wiring_text(graph_in("f",
                             "4 2 1 1 4 H100\n2 3\n0 2 2880Gbps 1us 0\n1 2 2880Gbps 1us 0\n0 3 400Gbps 1us "
                             "0\n1 3 400Gbps 1us 0\n")) == "; 3=2");
}

TEST_CASE("DOT has chains, subgraphs, comments and ports") {
  CHECK(wiring_text(graph_in(
            "f", "/* plan */ graph { a -- b -- c; {a b} -- d [color=red]; a -- c [style=invis] }")) ==
        "a-b a-d b-c b-d");
  CHECK(wiring_text(graph_in("f", "// plan\ndigraph G {\n a -> b; b -> a; a:n -> c:s; a:n -> d:s }")) ==
        "a-b a-c a-d");
  CHECK(wiring_text(graph_in("f", "graph G { a:1 -- b:1; b:1 -- a:1; b:2 -- a:2 }")) == "a-b a-b");
  CHECK(wiring_text(graph_in("f", "strict graph { a -- b; a -- b }")) == "a-b");
  CHECK(graph_in("f", "graph { node [shape=box]; 0 -- 1; 2 [host=false]; 1 -- 2 }").graph.hosts() == 2);
}

TEST_CASE("a DOT file that fails leaves nothing behind for the next") {
  for (const char* broken : {"graph { a -- \"b", "graph { a /* b", "graph { a -- <b", "graph { a -- ; b }",
                             "graph { a } \"b", "graph { a } /* b"}) {
    INFO(broken);
    refusal([&] { graph_in("a.dot", broken); });
    CHECK(wiring_text(graph_in("a.dot", "graph {\n a -- b\n}\n")) == "a-b");
  }
}

TEST_CASE("iblinkinfo gives names, ports and the link that trained at 1x") {
  const StoredGraph fabric = graph_in("f", iblinkinfo());
  CHECK(wiring_text(fabric) == "left-right left-right; left=1 right=1");
  CHECK(fabric.cabling.endpoints.at(1).server == "w2");
  CHECK(fabric.cabling.endpoints.at(1).switch_port == "7");
  CHECK_THAT(notes_of(fabric), Contains("left port 3 to right port 3 at 1xHDR"));
  // Each of the two links carries half of what an endpoint sends, and one has a quarter of its rate.
  const Sandbox box;
  CHECK(metric_of("file:" + box.write("slow", iblinkinfo()), "throughput") == "0.5");
  CHECK(metric_of("file:" + box.write("sound", replace_all(iblinkinfo(), "( 1X", "( 4X")), "throughput") ==
        "1");
  const std::string old_tool = replace_all(iblinkinfo(), "53.125 Gbps", "undefined");
  REQUIRE(old_tool != iblinkinfo());
  CHECK(metric_of("file:" + box.write("old", old_tool), "throughput") == "0.5");
  CHECK(
      graph_in("f", replace_all(iblinkinfo(), "w2 mlx5_0", "Node 2 HCA-1")).cabling.endpoints.at(1).server ==
      "Node 2");
  CHECK(wiring_text(graph_in("f", iblinkinfo().substr(iblinkinfo().find("Switch:")))) == wiring_text(fabric));
  CHECK(wiring_text(graph_in("f", "[root@head ~]# iblinkinfo\n" + iblinkinfo() + "[root@head ~]#\n")) ==
        wiring_text(fabric));
  CHECK_THAT(notes_of(graph_in("f", replace_all(iblinkinfo(), "w2 mlx5_0", "MT4123 ConnectX6"))),
             Contains("no server's name is known for 1 endpoint"));
  CHECK(wiring_text(graph_in("f,exclude=w2", iblinkinfo())) == "left-right left-right; left=1");
}

TEST_CASE("iblinkinfo -l tells switches from adapters by their ports") {
  const std::string state = "[  ] ==( 4X  25.78125 Gbps Active/  LinkUp)==>  ";
  const std::string lines = fmt::format(
      "0x11 \"  w1\"  3  1{0}0x01  1  1[  ] \"a\" ( )\n0x01 \"  a\"  1  1{0}0x11  3  1[  ] \"w1\" ( )\n"
      "0x01 \"  a\"  1  2[  ] ==(   Down/ Polling)==>   [  ] \"\" ( )\n",
      state);
  CHECK(wiring_text(graph_in("f", lines)) == "; a=1");
}

TEST_CASE("a dump that has lost any line with a cable is refused") {
  for (const size_t line : {2, 4, 6, 8, 9, 11, 12, 13})
    CHECK_THAT(refusal([&] { graph_in("f", without_line(iblinkinfo(), line)); }), Contains("cut short"));
  for (size_t line = 1; line <= 6; ++line)
    CHECK_THAT(refusal([&] {
                 graph_in("f", without_line(read_file(case_path("graphs/ibnetdiscover-p.txt")), line));
               }),
               Contains("cut short"));
}

TEST_CASE("the progress that ibnetdiscover -s prints may be of any length") {
  const std::string dump = read_file(case_path("graphs/speeds.dump"));
  const std::string step =
      "DR path slid 0; dlid 0; 0,1 -> new Switch {0000000000000001} portnum 0 lid 0-0 \"\"\n";
  CHECK(wiring_text(graph_in("f", replace_all(std::string(500, 'x'), "x", step) + dump)) ==
        "leaf1-leaf2; leaf1=2 leaf2=2");
}

TEST_CASE("a matrix may have labels, one triangle, or distances") {
  const std::string bytes = GENERATE(
      as<std::string>(), "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n",
      ",0,1,2,3\n0,0.0,1.0,1.0,0.0\n1,1,0,1,0\n2,1,1,0,1\n3,0,0,1,0\n",
      "0,1,2,3\n0,1,1,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n", "0,1,1,2\n1,0,1,2\n1,1,0,1\n2,2,1,0\n",
      "Plan\nfrom/to;a;b;c;d\na;0;0,5;3;0\nb;0,5;0;1;0\nc;3;1;0;1\nd;0;0;1;0\n",
      "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,1,0\n\"2\",1,0,1,0\n\"3\",1,1,0,1\n\"4\",0,0,1,0\n",
      "   0  1  2  3\n0  0  1  1  0\n1  1  0  1  0\n2  1  1  0  1\n3  0  0  1  0\n",
      "0 1 0.5 2\n1 2 0.5 2\n2 0 1.5 2\n2 3 0.5 2\n");
  INFO(bytes);
  CHECK(rows_of(graph_in("f", bytes).graph) == "1 2|0 2|0 1 3|2");
}

TEST_CASE("a named format overrides what a file seems to be") {
  const std::string bytes = "0,1,2\n1,0,1\n2,1,0\n";
  CHECK(rows_of(graph_in("f", bytes).graph) == "1|0 2|1");
  CHECK(rows_of(graph_in("f,from=adjacency", bytes).graph) == "1 2|0 2|0 1");
  CHECK_THAT(notes_of(graph_in("a.dot,from=Edges", bytes)), Contains("read as an edge list"));
  CHECK_THAT(refusal([&] { graph_in("f,from=adjecency", bytes); }), Contains("did you mean 'adjacency'"));
  CHECK_THAT(refusal([&] { graph_in("f,from=metis,columns=1,2", bytes); }),
             Contains("--columns does not apply"));
}

TEST_CASE("a file that no reader accounts for is refused with its line and what it seems to be") {
  const auto [bytes, words] = GENERATE(table<std::string, std::string>({
      {"{\"nodes\": [], \"links\": []}", "f:1: this seems to be JSON"},
      {"graph [\n  node [\n    id 0\n  ]\n]\n", "f:1: this seems to be GML"},
      {"c a graph\np edge 3 2\ne 1 2\ne 2 3\n", "f:2: this seems to be a DIMACS graph"},
      {"*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n", "f:1: this seems to be a Pajek network"},
      {"head: SW 1 5 0x10 4x HDR - CA 12 1 0x20 ( 'a' - 'w1' )\n", "a host's name before each line"},
      {"topology:\n  links:\n    - endpoints: [\"a:e1\", \"b:e1\"]\n",
       "f:3: this seems to be a containerlab"},
      {"<svg></svg>", "f:1: this is XML that starts with 'svg'"},
      {"Ca\t : 0x0000000000000011 ports 1 devid 0x0 vendid 0x0 \"w1\"\n", "without their cables"},
      {"NodeName=cn[1-4] CPUs=8\n", "Slurm's list of nodes"},
      {"BlockName=b1 Nodes=cn[1-4]\n", "f:1: this is Slurm's block topology"},
      {"cn1 slots=4\ncn2 slots=4\n", "f:1: 'cn1 slots=4' does not seem to be a link"},
      {"Dear all, here is the plan that we spoke of\nPlease look it over before Monday\nMany thanks to you "
       "all\n",
       "f:"},
      {"a b c\nb c\nc d e f\n", "f:"},
      {"a: b c\nb: a c\nc: a b\n", "f:1:"},
      {"SwitchName=a Nodes=n[1-2]\nSwitchName=c Switches=a,b\n",
       "f:2: the child switch 'b' is never defined"},
      {"SwitchName=a Nodes=n[1-\n", "f:1: the brackets"},
      {"SwitchName=a Nodes=n[1-99999999999]\n", "f:1: 'n[1-99999999999]' stands for more names"},
      {"SwitchName=a Nodes=n[1,1,1]\nSwitchName=b Nodes=m[1-1999998]\n", "than the 1,999,997 that fit"},
      {"SwitchName=a Nodes=n1\nInclude more.conf\n", "f:2: 'Include more.conf' is not a setting"},
      {"- topology: t\n  tree: [\n", "not a topology.yaml"},
      {"router 0 node 0 router 1\nrouter 1 node", "f:2: 'node' is not router or node with a number"},
      {"router 0 node 0\nrouter 1 node 0\n", "f:2: node 0 is joined to a second router"},
      {"3 1 2\n2\n0 2 1Gbps 1ms 0\n", "f:3: the file ends after 1 of its 2 links"},
      {"3 1 1\n2\n0 2 1Gbps 1ms 0\n1 2 1Gbps 1ms 0\n", "f:4: this link is past the 1"},
      {"0,0 0,1\n0,1 1,\n", "f:2: '0,1 1,' is not two points"},
      {"graph {\n a -- b\n a -> c\n}\n", "f:3: Graphviz does not read this"},
      {"graph { a -- b }\ngraph { c -- d }\n", "f:2: a second graph"},
      {"graph { a -- b } graph { c -- d }\n", "a second graph"},
      {"graph {\n a -- b\n", "f:2: the graph does not close"},
      {"<platform><zone><cluster id='c'/></zone></platform>", "has a <cluster>"},
  }));
  INFO(bytes);
  CHECK_THAT(refusal([bytes = bytes] { graph_in("f", bytes); }), Contains(words));
}

}  // namespace topofront::test
