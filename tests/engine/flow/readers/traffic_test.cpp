#include "engine/flow/traffic.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/flow/readers/traffic_file.hpp"
#include "engine/flow/readers/traffic_patterns.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::string flows_of(const Traffic& traffic) {
  std::string text = fmt::format("{}:", traffic.ranks);
  for (const Flow& flow : traffic.flows)
    text += fmt::format(" {}>{}={}", flow.from, flow.to, (traffic.unit * flow.weight).str());
  return text;
}

std::string flows_in(const std::string& name, const std::string& bytes, bool ignores_weights = false) {
  return flows_of(parse_traffic(decode_text(name, bytes), ignores_weights));
}

}  // namespace

TEST_CASE("one traffic reads the same in every format") {
  const auto [name, bytes] = GENERATE(table<std::string, std::string>({
      {"a.mtx", "%%MatrixMarket matrix coordinate integer symmetric\n4 4 3\n2 1 5\n4 2 7\n3 3 9\n"},
      {"a",
       "%%MatrixMarket matrix coordinate real general\n4 4 5\n1 2 5\n2 1 2.5\n2 1 2.5\n2 4 7\n4 2 7e0\n"},
      {"a.graph", "4 2 001\n2 5\n1 5 4 7\n\n2 7\n"},
      {"a.csv", "src,dst,bytes\n0,1,5\n1,0,5\n1,3,7\n3,1,3\n3,1,4\n"},
      {"a.csv", "\uFEFFRun 7;;\r\nBytes;Destination;Source\r\n5,0;1;0\r\n5;0;1\r\n7;3;1\r\n7;1;3\r\n"},
      {"a.csv", "0,1,5\n1,0,5\n1,3,7\n3,1,7\n"},
      {"a.csv", "0,5,0,0\n5,0,0,7\n0,0,0,0\n0,7,0,0\n"},
      {"a.csv", "Flows\n;a;b;c;d\na;0;5,0;0;0\nb;5;0;0;7\nc;0;0;0;0\nd;0;7;0;0\n"},
      {"a.csv", ",0,1,2,3\n0,0,5,0,0\n1,5,0,0,7\n2,0,0,0,0\n3,0,7,0,0\n"},
      {"a.txt", " 0  5 0 0\n 5  0 0 7\n 0  0 0 0\n 0  7 0 0\n"},
  }));
  INFO(bytes);
  CHECK(flows_in(name, bytes) == "4: 0>1=5 1>0=5 1>3=7 3>1=7");
}

TEST_CASE("weights keep all 64 bits, and fractions") {
  CHECK(flows_in("a.csv", "src,dst,bytes\n0,1,18446744073709551615\n0,1,2\n") ==
        "2: 0>1=18446744073709551617");
  CHECK(flows_in("a.mtx",
                 "%%MatrixMarket matrix coordinate integer general\n2 2 1\n1 2 18446744073709551615\n") ==
        "2: 0>1=18446744073709551615");
  CHECK(flows_in("a.csv", "0,0.015\n33.32,0\n") == "2: 0>1=0.015 1>0=33.32");
  CHECK(flows_in("a.csv", "4,-1\n-1e-30,4\n", true) == "2: 0>1=1 1>0=1");
}

TEST_CASE("the profiles of one run are read together") {
  const Sandbox box;
  const std::string first = box.write("run.0.prof", read_file(source_path("tests/fuzz/seeds/run.prof")));
  box.write("run.2.prof", "# POINT TO POINT\n# OSC\n");
  CHECK_THAT(refusal([&] { load_traffic(first, false, kUnbounded); }), Contains("rank 1 is missing"));
  box.write("run.1.prof", "# POINT TO POINT\nE\t1\t0\t3 bytes\t1 msgs sent\t1\n");
  CHECK(flows_of(load_traffic(first, false, kUnbounded)) == "3: 0>1=108 1>0=3 2>0=5");
  CHECK(flows_of(load_traffic(box.path(""), false, kUnbounded)) == "3: 0>1=108 1>0=3 2>0=5");
}

TEST_CASE("built-in patterns") {
  CHECK(flows_of(*pattern_traffic("ring", 3)) == flows_of(*pattern_traffic("all-to-all:ranks=3", {})));
  CHECK(flows_of(*pattern_traffic("stencil:dims=3,periodic=0", {})) == "3: 0>1=1 1>0=1 1>2=1 2>1=1");
  CHECK(flows_of(*pattern_traffic("butterfly", 5)) == "4: 0>1=1 0>2=1 1>0=1 1>3=1 2>0=1 2>3=1 3>1=1 3>2=1");
  CHECK(pattern_traffic("stencil:dims=4x5x6,shuffle=3", {})->flows.size() == 720);
  CHECK(!pattern_traffic("app.mtx", {}));
  CHECK_THAT(refusal([] { pattern_traffic("alltoall:ranks=100000", {}); }), Contains("limit"));
  CHECK_THAT(refusal([] { pattern_traffic("stencl:dims=4", {}); }), Contains("did you mean 'stencil'"));
}

TEST_CASE("wrong traffic is refused with its line") {
  const auto [name, bytes, words] = GENERATE(table<std::string, std::string, std::string>({
      {"a.csv", "src,dst,bytes\n0,1,5\n1,0,-5\n", "a.csv:3: the weight -5 is negative"},
      {"a.csv", "src,dst,bytes\n0,1.5,5\n", "a.csv:2: a rank must be a whole number"},
      {"a.csv", "src,dst,bytes\n0,99999999999,5\n", "a.csv:2: a rank is"},
      {"a.csv", "src,dst,bytes\n0,1,\n", "a.csv:2: a weight must be a number"},
      {"a.csv", "0,1,2,3\n1,0,2,3\n", "a.csv:1: the matrix is 2 by 4, not square"},
      {"a.csv", "0,1\n1\n", "a.csv:2: this row has 1 cell"},
      {"a.csv", "0,1,5\n1,2,5\n2,0,5\n", "ambiguous"},
      {"a.csv", ",0,10,2\n0,0,9,0\n10,0,0,0\n2,0,0,0\n", "a.csv:3: the label '10' is out of order"},
      {"a.csv", "0,0\n0,0\n", "no rank sends anything"},
      {"a.mtx", "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 3\n",
       "a.mtx:3: the weight -3 is negative"},
      {"a.prof", "# POINT TO POINT\nE\t0\t1\t10", "a.prof:2:"},
  }));
  CHECK_THAT(refusal([name = name, bytes = bytes] { flows_in(name, bytes); }), Contains(words));
}

}  // namespace topofront::test
