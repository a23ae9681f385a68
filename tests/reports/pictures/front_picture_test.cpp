#include <fmt/format.h>

#include "reports/pictures/labels.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

/// The tag and the colour of the mark that has this tooltip.
std::string mark_of(const std::string& svg, const std::string& design) {
  const size_t end = svg.find("<title>" + design + "</title>");
  const std::string line = svg.substr(svg.rfind('\n', end) + 1, end - svg.rfind('\n', end));
  return fmt::format("{} {}", std::ranges::count(line, ','), line.substr(line.find("fill="), 14));
}

}  // namespace

TEST_CASE("a picture names its designs and its baseline, and a family looks the same in every one") {
  const Sandbox box;
  box.write("c.toml",
            "families='slimfly torus'\nconstraints.nodes={min=30,max=100}\nreport.baseline='hypercube:n=6'\n"
            "objectives={minimize='degree',maximize='nodes'}\n");
  REQUIRE(box.run("search c.toml -o a.svg -o a.csv").code == 0);
  for (const Record& row : records(box.read("a.csv")))
    CHECK_THAT(box.read("a.svg"),
               Contains((row.at("is_baseline") == "1" ? ">baseline: " : ">") + row.at("design") + "</text>"));
  REQUIRE(box.run("eval mesh:mu=3,n=2 slimfly:q=5 hypercube:n=6 -o b.svg").code == 0);
  CHECK(mark_of(box.read("a.svg"), "hypercube:n=6") == mark_of(box.read("b.svg"), "hypercube:n=6"));
  CHECK(mark_of(box.read("b.svg"), "slimfly:q=5") != mark_of(box.read("b.svg"), "hypercube:n=6"));
  REQUIRE(box.run("hist hypercube:n=6 -o c.svg").code == 0);
  CHECK_THAT(box.read("c.svg"), Contains(mark_of(box.read("a.svg"), "hypercube:n=6").substr(2)));
}

TEST_CASE("a picture draws or names every scenario") {
  const Sandbox box;
  std::string table = "scenario,families,nodes_min,nodes_max\nempty,slimfly,60,90\n";
  for (int i = 2; i <= 14; ++i) table += fmt::format("site{},slimfly,10,{}\n", i, 50 * i);
  box.write("s.csv", table);
  REQUIRE(box.run("search s.csv -o f.svg").code == 3);
  CHECK_THAT(box.read("f.svg"), Contains("empty: no design is feasible") && Contains(">site12<") &&
                                    Contains("first 12 of 14") && Contains("site13") && Contains("site14"));
}

TEST_CASE("a label covers a faint mark only if it finds no other room") {
  LabelRoom room({{0, 0}, {300, 20}});
  room.keep_clear_if_possible({200, 10}, 3);
  CHECK(room.take({150, 10}, {90, 16}).value().high.x < 150);
  CHECK(room.take({150, 10}, {90, 16}).value().holds({200, 10}));
  CHECK(!room.take({150, 10}, {90, 16}));
}

TEST_CASE("labels cover no marker and no other label") {
  Dice dice(3);
  const Box area{{0, 0}, {600, 300}};
  LabelRoom room(area);
  std::vector<Xy> points(40);
  for (Xy& point : points) {
    point = {static_cast<double>(dice(0, 600)), static_cast<double>(dice(0, 300))};
    room.keep_clear(point, point, 5);
  }
  std::vector<Box> labels;
  for (const Xy& point : points) {
    const std::optional<Box> box = room.take(point, {90, 16});
    if (!box) continue;
    CHECK((area.holds(box->low) && area.holds(box->high)));
    CHECK(std::ranges::none_of(points, [&](Xy other) { return box->holds(other); }));
    CHECK(std::ranges::none_of(labels, [&](const Box& other) { return box->meets(other); }));
    labels.push_back(*box);
  }
  CHECK(labels.size() > 20);
}

}  // namespace topofront::test
