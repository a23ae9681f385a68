#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/graphs/matrix_market.hpp"
#include "tests/support/graphs.hpp"

namespace topofront::test {
namespace {

std::string seed(const std::string& name) { return read_file(source_path("tests/fuzz/seeds/" + name)); }

}  // namespace

TEST_CASE("one graph reads the same in every format and spelling") {
  const auto [name, bytes] = GENERATE(table<std::string, std::string>({
      {"a.edges", "0 1\n1 2\n2 0\n2 3\n"},
      {"a.txt", "\uFEFF# a comment\r\n\r\n1\t2\r\n  2   3  # another\r\n3 1\r\n% more\r\n3 4"},
      {"a.csv", "Cabling plan;;\n;;\nWeight;Source;Target\n0,5;0;1\n1; 1 ;2,0\n1;\"2\";0\n1;2;3\n;;\n"},
      {"a.csv", "left end,right end\n1,2\n2,3\n3,1\n3,4\n"},
      {"a.csv", "from,to\nrack 1,\"rack, 2\"\n\"rack, 2\",core\ncore,rack 1\ncore,edge\n"},
      {"a.edges", "0 1 {}\n1 2 {'weight': 1.5, 'kind': 'x'}\n2 0 {}\n2 3 {}\n"},
      {"a.edges", "0 1 2.5\n1E+00 2.00e+00 1\n2 0 1e3\n2 3 7\n"},
      {"a.edges", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (0, 0) {}\n(1, 1) (1, 2) {}\n"},
      {"a.edges", "a -- b\nb -- c\nc -- a\nc -- d\n"},
      {"a.csv", "leaf,spine\na,b\nb,c\nc,a\nc,d\n"},
      {"a.csv", "Local Device,Local Port,Peer,Peer Port\na,1,b,1\nb,2,c,1\nc,2,a,2\nc,3,d,1\n"},
      {"a.edges", "u v\nv w\nw u\nw x\n"},
      {"a.edges", "100 205\n205 9000000000\n9000000000 100\n9000000000 7\n"},
      {"a.edges", "4 4\n0 1\n1 2\n2 0\n2 3\n"},
      {"a.edges", "0 1\n1 0\n1 2\n2 1\n2 0\n0 2\n2 3\n3 2\n3 3\n"},
      {"a.graph", "% c\n4 4\n2 3\n1 3\n% c\n1 2 4\n3\n\n"},
      {"a.txt", "4 4 011 2\n1 1 2 5 3 6\n1 1 1 5 3 7\n1 1 1 6 2 7 4 8\n1 1 3 8\n"},
      {"a.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 4\n2 1\n3 2\n3 1\n4 3\n"},
      {"a",
       "%%MatrixMarket matrix coordinate real general\n4 4 8\n1 2 1\n2 1 2\n2 3 -1\n2 3 -1\n3 1 1D0\n4 3 "
       ".5\n4 1 0\n4 4 9\n"},
      {"a.mtx", "%%MatrixMarket matrix array integer skew-symmetric\n4 4\n1\n1\n0\n1\n0\n1\n"},
      {"a.graphml", seed("kite.graphml")},
  }));
  INFO(bytes);
  CHECK(rows_of(graph_in(name, bytes).graph) == "1 2|0 2|0 1 3|2");
}

TEST_CASE("repeated and reversed pairs never change the degree unnoticed") {
  const StoredGraph both_ways = graph_in("a.edges", "0 1\n1 0\n");
  CHECK(rows_of(both_ways.graph) == "1|0");
  CHECK_THAT(both_ways.notes.at(1), Contains("both directions"));
  const StoredGraph repeated = graph_in("a.edges", "0 1\n0 1\n1 0\n");
  CHECK(rows_of(repeated.graph) == "1 1|0 0");
  CHECK_THAT(repeated.notes.at(2), Contains("parallel"));
  CHECK(notes_of(graph_in("a.edges", "0 1\n1 2\n")) == "read as an edge list: 3 switches and 2 links");
  CHECK_THAT(graph_in("a.csv", "source,target,count\n0,1,4\n").notes.at(1),
             Contains("ignored the other columns: 'count'"));
}

TEST_CASE("a skipped node number is a node without links, and the notes say so") {
  const StoredGraph file = graph_in("a.edges", "0 1\n1 3\n");
  CHECK(rows_of(file.graph) == "1|0 3||1");
  CHECK_THAT(join(file.notes, "\n"), Contains("no line uses") && Contains("2 components"));
}

TEST_CASE("a fabric dump gives switches, with adapters as endpoints") {
  const StoredGraph file = graph_in("fabric.txt", seed("fabric.txt"));
  CHECK(file.names ==
        std::vector<std::string>{"S-00000000000000b1", "S-00000000000000b2", "S-00000000000000a0"});
  CHECK(rows_of(file.graph) == "2 2|2|0 0 1");
  CHECK(file.graph.hosts() == 2);
  CHECK(file.endpoints == std::vector<Count>{1, 2});
}

TEST_CASE("a graph file that is cut short, inconsistent or vast is refused with its line") {
  const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const auto [name, bytes, words] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"a.edges", "0 1\n1 2\n2", "a.edges:3: '2' does not name two nodes"},
      {"a.edges", "0 1\n1 2\n2 x\n2 3\n", "a.edges:3: 'x' is not a node number"},
      {"a.csv", "0,1\n#REF!,2\n", "a.csv:2: this row starts with a spreadsheet"},
      {"a.edges", "0 1\n1 2.5\n", "a.edges:2: '2.5' is not a node number"},
      {"a.edges", "0 1\n1 -2\n", "a.edges:2: node -2 is negative"},
      {"a.edges", "0 1 {}\n1 2 {'wei", "a.edges:2: a quote or bracket"},
      {"a.edges", "5 10\n0 1\n1 2\n2 3\n3 4\n", "a.edges:1: this line seems to promise 10 links"},
      {"a.edges", "3 2\n0 1\n1 2\n", "a.edges:1: '3 2' is ambiguous"},
      {"a.edges", "0 1 2 3 4\n", "a.edges:1: '0 1 2 3 4' looks like a row of neighbours"},
      {"a.csv", "0,1,0,0,1\n1,0,1,0,0\n", "a.csv:1: '0,1,0,0,1' looks like a row of neighbours"},
      {"a.edges", "# nothing\n", "a.edges:1: the file lists no links"},
      {"a.edges", "# topofront nodes=90000000\n0 1\n", "a.edges:1: of 90,000,000 nodes"},
      {"a.graph", "4 3\n2\n1 3\n", "a.graph:3: the file ends after 2"},
      {"a.graph", "3 2\n2\n1 3\n1\n", "a.graph:4: node 3 lists 1, but"},
      {"a.graph", "3 3\n2\n1 3\n2\n", "a.graph:1: the header promises 3 links"},
      {"a.graph", "2 1\n2\n7\n", "a.graph:3: node 2 lists 7"},
      {"a.graph", "2 1\n2\n1\n1\n", "a.graph:4: there are more rows"},
      {"a.graph", "4000000000 1\n2\n1\n", "a.graph:1: 4,000,000,000 nodes are past the limit"},
      {"a.graph", "% topofront weights=links\n2 1 1\n2 999999999999\n1 999999999999\n",
       "a.graph:3: the weights stand for more"},
      {"a.mtx", banner + "3 3 2\n1 2\n", "a.mtx:3: the file ends after 1"},
      {"a.mtx", banner + "3 3 1\n1 2\n2 3\n", "a.mtx:4: there are more entries"},
      {"a.mtx", banner + "3 3 1\n0 2\n", "a.mtx:3: entry (0, 2) lies outside"},
      {"a.mtx", banner + "3 4 1\n1 2\n", "a.mtx:2: the matrix is 3 by 4, not square"},
      {"a.mtx", banner + "9000000000 9000000000 1\n1 2\n", "a.mtx:2: 9,000,000,000 nodes are past the limit"},
      {"a.graphml", "<graphml>\n<graph>\n<node id='a'/>\n", "a.graphml:4: this is not well-formed"},
      {"a.graphml", "<graphml><graph><node id='a'/>\n<edge source='a' target='b'/></graph></graphml>",
       "a.graphml:2: an edge names 'b'"},
      {"a.graphml", "<!DOCTYPE x [<!ENTITY a 'aa'>]><graphml/>", "a.graphml:1: entity declarations"},
      {"a.graphml", replace_all(std::string(1000, 'x'), "x", "<a>"), "a.graphml:1: elements are nested past"},
      {"a.txt", "Switch 8 \"S-1\"\n[1] \"S-2\"[1]\n",
       "a.txt:2: this port leads to 'S-2', which the file never describes"},
      {"a.txt", "Switch 8 \"S-1\"\n[1] \"S-2\"[1]\nSwitch 8 \"S-2\"\n",
       "a.txt:2: this port leads to port 1 of 'S-2', which does not lead back"},
      {"a.txt", "Switch 8 \"S-1\"\n[9] \"S-2\"[1]\n", "a.txt:2: '9' is not a port from 1 to 8"},
  }));
  CHECK_THAT(refusal([name = name, bytes = bytes] { graph_in(name, bytes); }), Contains(words));
}

TEST_CASE("public graph files give their published values") {
  const auto data = extra_data();
  if (!data) return;
  const std::string& folder = *data;
  const auto name = [&](const std::string& file) { return fmt::format("file:{}/{}", folder, file); };
  for (const auto& [file, diameter, mean] :
       {std::tuple("n72d4", "4", 2.985915493), std::tuple("n256d5", "6", 3.7324448529),
        std::tuple("n256d10", "4", 2.6487132353)}) {
    CHECK(metric_of(name(fmt::format("graphs/{}.edges", file)), "diameter") == diameter);
    CHECK(std::stod(metric_of(name(fmt::format("graphs/{}.edges", file)), "mean_path")) ==
          Approx(mean).epsilon(1e-10));
  }
  const std::map<std::string, std::string> sizes = {{"3elt.graph", "4720 13722"},
                                                    {"test.mgraph", "766 1314"},
                                                    {"kahip_example_weighted.graph", "132 328"},
                                                    {"karate.mtx", "34 78"},
                                                    {"jagmesh7.mtx", "1138 3156"}};
  for (const auto& [file, size] : sizes)
    CHECK(metric_of(name("graphs/" + file), "nodes") + " " + metric_of(name("graphs/" + file), "links") ==
          size);
  CHECK_THAT(refusal([&] { design(name("graphs/lp_afiro.mtx")); }), Contains("not square"));

  const auto matrix_graph = [&](const std::string& stem) {
    return rows_of(analyse(name("matrix_market/" + stem + ".mtx")).graph());
  };
  CHECK(matrix_graph("array_symmetric") == matrix_graph("array_symmetric_general"));
  for (const char* stem : {"coordinate_pattern_symmetric_row", "coordinate_symmetric_row",
                           "coordinate_symmetric_row_general", "coordinate_symmetric_row_general_dup"}) {
    CHECK(matrix_graph(stem) == "2|2|0 1");
  }
  for (const char* stem : {"nist_ex1", "nist_ex1_freeformat", "nist_ex1_more_freeformat",
                           "windows_lineendings_nist_ex1_more_freeformat"}) {
    const SparseMatrix matrix =
        read_matrix_market(read_text_file(fmt::format("{}/matrix_market/{}.mtx", folder, stem), 10'000));
    double sum = 0;
    for (const auto& entry : matrix.entries) sum += static_cast<double>(entry.value);
    CHECK(matrix.entries.size() == 8);
    CHECK(sum == Approx(33.335));
  }
}

}  // namespace topofront::test
