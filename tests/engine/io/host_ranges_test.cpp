#include "engine/io/host_ranges.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/server_names.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("host ranges keep their order and their zeros") {
  CHECK(join(expand_host_list("x,cn[08-10,3],r[1-2]n[9-10]-ib", 100), " ") ==
        "x cn08 cn09 cn10 cn3 r1n9-ib r1n10-ib r2n9-ib r2n10-ib");
  CHECK(fold_host_list(expand_host_list("n10,n9,login,n11,n9,cn[001-003],cn7", 100)) ==
        "cn[7,001-003],login,n[9-11]");
  for (const char* wrong : {"a[2-1]", "a[]", "a[1-2", "a]1[", "a[x]", "a[1-11]", "a[1-4]b[1-4]"})
    CHECK(refusal([&] { expand_host_list(wrong, 10); }) != "(accepted)");
  CHECK(expand_host_list("a[1-2]b[1-5]", 10).size() == 10);
  CHECK_THAT(refusal([&] { expand_host_list("a[1-2]b[1-6]", 11); }), Contains("than the 11 that fit"));
}

TEST_CASE("a folded list stands for the names that it was made from") {
  Dice dice(5);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> names;
    for (Count count = dice(1, 40); count > 0; --count)
      names.push_back(fmt::format("{}{:0{}}{}", dice.one_in(2) ? "n" : "r1c",
                                  dice(0, 12) + (dice.one_in(3) ? 92 : 0), dice(1, 3),
                                  dice.one_in(9) ? "a" : ""));
    const std::vector<std::string> again = expand_host_list(fold_host_list(names), 100);
    CHECK(std::set(names.begin(), names.end()) == std::set(again.begin(), again.end()));
    CHECK(std::set(again.begin(), again.end()).size() == again.size());
  }
}

TEST_CASE("a list of servers has ranges and counts, and may be short but not long") {
  const auto names = [](const std::string& text) { return join(parse_server_names({"h", text}, 7), " "); };
  CHECK(names("w0:1\ncn[1-2]:2  # rack 2\n") == "w0 cn1 cn1 cn2 cn2");
  CHECK(names("a,b\nc slots=2\nfe80::1\n") == "a b c c fe80::1");
  CHECK_THAT(refusal([&] { names("a:4\nb:4\n"); }),
             Contains("h:2: with 'b' there are more names than the design's 7 endpoints"));
  CHECK_THAT(refusal([&] { names("rack 1\n"); }), Contains("h:1: 'rack 1' is not a server's host name"));
  CHECK_THAT(refusal([&] { names("host,rack\na,r1\n"); }), Contains("h:2: this seems to be a table"));
  for (const char* table : {"NODELIST\ncn[1-4]\n", "0\ncn1\ncn2\n", "cn1,2\n"})
    CHECK_THAT(refusal([&] { names(table); }), Contains("a table's heading or numbers"));
  CHECK(names("server\ncn:6\n") == "server cn cn cn cn cn cn");
  CHECK_THAT(refusal([&] { names("a:0\n"); }), Contains("at least 1"));
}

TEST_CASE("names that Slurm would not take are changed, and stay distinct") {
  const std::vector<std::string> names = as_host_names({"Leaf #1", "Leaf__1", "Leaf, 1", "Leaf #1"});
  CHECK(std::ranges::all_of(names, is_host_name));
  CHECK(names[1] == "Leaf__1");
  CHECK(names[0] == names[3]);
  CHECK(std::set(names.begin(), names.end()).size() == 3);
}

}  // namespace topofront::test
