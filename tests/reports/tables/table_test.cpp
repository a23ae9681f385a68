#include "reports/tables/table.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/support.hpp"

namespace topofront::test {

TEST_CASE("text stays text in a CSV cell") {
  const auto written = [](const std::string& text) {
    std::ostringstream out;
    write_csv(Table::of({{"name"}}, {{{text}}}), out);
    return records(out.str()).at(0).at("name");
  };
  for (const std::string text :
       {"=1+1", "+x", "-x", "@x", "4-2", "1/2", "007", "1e5", "Mar-3", "3 sept", "TRUE", "12:30"})
    CHECK(written(text) == "'" + text);
  for (const std::string text : {"4x2", "lab 2", "2026", "e1", "a,\"b\"\nc", "mesh:mu=4,n=2", "may"})
    CHECK(written(text) == text);
}

TEST_CASE("JSON holds numbers, text and nulls") {
  const std::string text = "a\"\\\n\x01\u00E9";
  std::ostringstream out;
  write_json(Table::of({{"text"}, {"number"}, {"none"}}, {{{text}, Cell::of(Rational(1, 400'000)), {}}}),
             out);
  CHECK(nlohmann::json::parse(out.str()) ==
        nlohmann::json::array({{{"text", text}, {"number", 2.5e-6}, {"none", nullptr}}}));
}

TEST_CASE("a narrow terminal loses the least needed columns, and is told") {
  const Table table = Table::of(
      {{"design"}, {"minor", Column::Need::minor}, {"mean", Column::Need::useful}, {"empty"}},
      {{{"abc"}, Cell::of(1), Cell::of(Rational(4, 3)), {}}, {{"d"}, Cell::of(20), Cell::of(2), {}}});
  std::ostringstream wide;
  write_text(table, wide, 80);
  CHECK(wide.str() == "design  minor     mean\nabc         1  1.33333\nd          20        2\n");
  std::ostringstream narrow;
  write_text(table, narrow, 16);
  CHECK(narrow.str() == "design     mean\nabc     1.33333\nd             2\n(--format csv also has minor)\n");
}

}  // namespace topofront::test
