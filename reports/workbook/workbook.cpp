#include "reports/workbook/workbook.hpp"

#include <fmt/format.h>

#include "reports/embedded.hpp"
#include "reports/tables/flip_table.hpp"
#include "reports/workbook/sheets.hpp"

namespace topofront {
namespace {

Table about_table(const FrontReport& report) {
  std::vector<std::vector<Cell>> rows = {{{"version"}, {fmt::format("topofront {}", program_version())}, {}}};
  if (report.front.is_incomplete()) rows.push_back({{kIncompleteColumn}, {kIncompleteCaveat}, {}});
  for (const auto& [item, text] : report.about) rows.push_back({{item}, {text}, {}});
  for (const Column& column : (report.by_family ? *report.by_family : report.all()).columns) {
    const auto [meaning, unit] = column_help(column.name);
    rows.push_back({{fmt::format("column {}", column.name)}, {meaning}, {unit}});
  }
  return Table::of({{"item"}, {"meaning"}, {"unit"}}, std::move(rows));
}

}  // namespace

void write_workbook(const Table& table, std::ostream& out) {
  Book book;
  book.add_table("Results", table);
  book.finish(out);
}

void write_front_workbook(const FrontReport& report, const Overview& overview, const Registry& registry,
                          std::ostream& out) {
  Book book;
  book.add_table("Front", report.front);  // a script that names no sheet gets the first
  add_summary_sheet(book, overview);
  add_chart_sheet(book, overview, registry);
  if (report.by_family) book.add_table("Families", *report.by_family);
  std::vector<std::pair<std::string, std::vector<PriceContest>>> contests;
  for (const ScenarioView& view : overview.views)
    contests.emplace_back(view.asked.scenario, view.prices.contests);
  if (const Table flips = flip_table(contests); flips.rows > 0) book.add_table("Prices", flips);
  if (report.feasible) book.add_table("Feasible", *report.feasible);
  book.add_table("About", about_table(report));
  book.finish(out);
}

}  // namespace topofront
