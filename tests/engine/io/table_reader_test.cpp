#include "engine/io/table_reader.hpp"

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

InputTable parts_table(const std::string& bytes) {
  return read_table(
      decode_text("t.csv", bytes),
      [](const std::string& name) { return name == "part" || name == "unit_price"; }, "part");
}

std::string widen(const std::string& latin1, bool little_endian) {
  std::string bytes;
  for (const char c : latin1) bytes += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

}  // namespace

TEST_CASE("a table as a spreadsheet saves it reads like the clean one") {
  const std::string tabs = "part\tunit price\r\ncaf\xE9\t1234,5\r\n";
  const std::string bytes = GENERATE_COPY(
      as<std::string>(), "part,unit_price\ncaf\u00E9,1234.5",
      "\uFEFFPart;Unit Price\r\ncaf\u00E9;1234,5\r\n;\r\n", "part,unit-price\rcaf\xE9,\"1,234.50\"\r",
      "Prices, \"2026\n\n,part,,unit price,\n,,,,\n, caf\u00E9 ,,\u00A01 234.5,\n",
      "sep=;\npart;unit_price\n\"caf\u00E9\" ; 1.234,5\n",
      "Part\npart|unit price\ncaf\u00E9|1.2345E+03\npart|unit price\n", "\xFF\xFE" + widen(tabs, true),
      "\xFE\xFF" + widen(tabs, false), widen(tabs, true));
  const InputTable table = parts_table(bytes);
  REQUIRE(table.rows.size() == 1);
  CHECK(identifier(table.header.cells[1]) == "unit_price");
  CHECK(table.rows[0].cells[0] == "caf\u00E9");
  CHECK(table.number(table.rows[0].cells[1], "price") == Rational(2469, 2));
}

TEST_CASE("quoted cells keep separators, quotes and line breaks") {
  const InputTable table = parts_table("part,unit_price\n\"a,\"\"b\"\"\nc\",1\nd\n");
  REQUIRE(table.rows.size() == 2);
  CHECK(table.rows[0].cells[0] == "a,\"b\"\nc");
  CHECK(table.rows[1].where.line == 4);
  CHECK(table.rows[1].cells == std::vector<std::string>{"d", ""});
}

TEST_CASE("a number that could mean two things is refused") {
  const InputTable commas{.separator = ','};
  const InputTable semicolons{.separator = ';'};
  CHECK_THAT(refusal([&] { (void)commas.number("1,000", "x"); }), Contains("ambiguous") && Contains("1000"));
  CHECK_THAT(refusal([&] { (void)semicolons.number("1,000", "x"); }), Contains("ambiguous"));
  CHECK_THAT(refusal([&] { (void)semicolons.number("20.000", "x"); }), Contains("ambiguous"));
  CHECK(commas.number("1.250", "x") == Rational(5, 4));
  CHECK(semicolons.number("0,125", "x") == Rational(1, 8));
  CHECK(semicolons.number("1.000.000", "x") == Rational(1'000'000));
  CHECK(commas.number("45 %", "x") == Rational(9, 20));
  for (const char* text : {"1,2,3", "12 34", "4-Feb", "#VALUE!", "1.2.3,4", ",", "-"})
    CHECK_THAT(refusal([&] { (void)commas.number(text, "x"); }), Contains("must be a number"));
}

TEST_CASE("a damaged table is refused with its line") {
  CHECK_THAT(refusal([] { parts_table("part,unit_price\na,1\n\"b,2\nc,3\n"); }),
             Contains("t.csv:3") && Contains("never closes"));
  CHECK_THAT(refusal([] { parts_table("part,unit_price\na,1,000\n"); }),
             Contains("t.csv:2") && Contains("no column name"));
  CHECK_THAT(refusal([] { parts_table("part,Part\n"); }), Contains("twice"));
  CHECK_THAT(refusal([] { parts_table(""); }), Contains("no header"));
  CHECK_THAT(refusal([] { parts_table("PK\3\4..."); }), Contains("save it as CSV"));
  CHECK_THAT(refusal([] { parts_table(std::string("part\nab\0c", 9)); }),
             Contains("t.csv:2") && Contains("not a text file"));
  CHECK_THAT(refusal([] { read_text_file("/dev/zero", Count{1} << 40); }), Contains("not a text file"));
}

}  // namespace topofront::test
