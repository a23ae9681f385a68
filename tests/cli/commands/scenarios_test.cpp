// Scenarios do not disturb each other, and keep to the run's limits.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

std::vector<Record> filled_cells(const std::string& csv) {
  std::vector<Record> rows = records(csv);
  for (Record& row : rows) std::erase_if(row, [](const auto& cell) { return cell.second.empty(); });
  return rows;
}

std::vector<std::string> notes_in(const std::string& messages) {
  std::vector<std::string> notes;
  for (const std::string_view line : split(messages, "\n")) {
    if (line.find("note: ") != std::string_view::npos) notes.emplace_back(line);
  }
  return notes;
}

}  // namespace

TEST_CASE("each row of a table gives the cells and the notes that it gives alone") {
  const std::string table =
      GENERATE(read_file(source_path("tests/data/cases/one-row-has-a-workload.csv")),
               read_file(source_path("tests/data/cases/one-row-needs-a-graph.csv")),
               std::string("scenario,nodes_max,families,minimize,metrics\nplain,30,torus,density,\n"
                           "priced,60,slimfly,density,cost bisection\n"));
  const Sandbox box;
  const std::vector<std::string_view> lines = split(table, "\n");
  std::vector<Record> cells;
  std::vector<std::string> notes;
  for (size_t row = 1; row < lines.size(); ++row) {
    box.write("one.csv", fmt::format("{}\n{}\n", lines[0], lines[row]));
    const Outcome alone = box.run("search one.csv");
    REQUIRE(alone.code == 0);
    for (const Record& record : filled_cells(alone.out)) cells.push_back(record);
    for (const std::string& note : notes_in(alone.err)) notes.push_back(note);
  }
  box.write("all.csv", table);
  const Outcome together = box.run("search all.csv");
  CHECK(together.code == 0);
  CHECK(filled_cells(together.out) == cells);
  CHECK_THAT(notes_in(together.err), UnorderedEquals(notes));
}

TEST_CASE("a graph with unequal hosts is searched as it stands when p is free") {
  const Outcome outcome =
      Sandbox().run("search '" + source_path("tests/data/cases/free-p-on-a-dump.toml") + "'");
  CHECK(outcome.code == 0);
  CHECK(records(outcome.out).at(0).at("endpoints") == "3");
}

TEST_CASE("the limit on memory covers a workload's traffic") {
  const Sandbox box;
  std::string pairs = "src,dst,bytes\n";
  for (int i = 0; i < 20'000; ++i) pairs += fmt::format("{},{},1\n", i % 7, 7 + i % 9);
  box.write("app.csv", pairs);
  for (const std::string traffic : {"app.csv", "alltoall:ranks=200"}) {
    box.write("c.toml", fmt::format("[workload]\ntraffic='{}'\n[families.hypercube]\nn=8\n", traffic));
    CHECK(box.run("search c.toml --dry-run").code == 0);
    const Outcome tight = box.run("search c.toml --dry-run --memory 1M");
    CHECK(tight.code != 0);
    CHECK_THAT(tight.err, Contains("limit"));
  }
}

}  // namespace topofront::test
