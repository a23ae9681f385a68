#include "reports/tables/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <nlohmann/json.hpp>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

/// Whether a spreadsheet would turn the text into something else: "=1+1", "4-2", "007", "Mar 3", "TRUE".
bool needs_text_mark(std::string_view text) {
  if (text.empty()) return false;
  if (std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos) return true;
  if (same_name(text, "true") || same_name(text, "false")) return true;
  if (text.find_first_of("0123456789") == std::string_view::npos || text.find('=') != std::string_view::npos)
    return false;
  if (text.size() <= 15 && text[0] != '0' && parse_integer(text)) return false;  // it shows as it was written
  constexpr std::array<std::string_view, 12> kMonths = {"january",   "february", "march",    "april",
                                                        "may",       "june",     "july",     "august",
                                                        "september", "october",  "november", "december"};
  const std::string lower = lowercase(text);
  const auto words = split(lower, "0123456789 -/.,:%$()+");
  return std::all_of(words.begin(), words.end(), [&](std::string_view word) {
    const auto is_month = [&](std::string_view month) { return word.size() >= 3 && month.starts_with(word); };
    return ((word == "e" || word == "t" || word == "am" || word == "pm") && text[0] >= '0' &&
            text[0] <= '9') ||
           std::any_of(kMonths.begin(), kMonths.end(), is_month);
  });
}

void append_csv(std::string& line, const Cell& cell, CsvDialect dialect) {
  if (cell.is_number) {
    if (dialect != CsvDialect::plain && !cell.text.empty() && !cell.fits_spreadsheet()) line += '\'';
    line += dialect == CsvDialect::excel_eu ? replace_all(cell.text, ".", ",") : cell.text;
    return;
  }
  const std::string text = needs_text_mark(cell.text) ? fmt::format("'{}", cell.text) : cell.text;
  // A spreadsheet set to split at semicolons or tabs must not find a formula after one.
  line += text.find_first_of(",\"\n\r;\t") == std::string::npos
              ? text
              : fmt::format("\"{}\"", replace_all(text, "\"", "\"\""));
}

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

std::optional<double> Cell::as_double() const {
  if (!is_number || text.empty()) return {};
  return std::clamp(std::strtod(text.c_str(), nullptr), -1e300, 1e300);
}

bool Cell::fits_spreadsheet() const {
  const size_t mark = text.find('e');
  if (mark == std::string::npos) return text.size() <= 15 || text.find('.') != std::string::npos;
  const Count exponent = parse_integer(text.substr(mark + 1)).value_or(kUnbounded);
  return exponent > -300 && exponent < 300;
}

std::optional<size_t> Table::column(std::string_view name) const {
  const auto found =
      std::find_if(columns.begin(), columns.end(), [&](const Column& one) { return one.name == name; });
  return found == columns.end() ? std::nullopt : std::optional<size_t>(found - columns.begin());
}

std::vector<Cell> Table::header() const {
  std::vector<Cell> names;
  names.reserve(columns.size());
  for (const Column& one : columns) names.push_back({one.name});
  return names;
}

std::string without_text_mark(const std::string& cell) {
  return cell.starts_with('\'') && needs_text_mark(cell.substr(1)) ? cell.substr(1) : cell;
}

Table Table::of(std::vector<Column> columns, std::vector<std::vector<Cell>> rows) {
  const auto held = std::make_shared<const std::vector<std::vector<Cell>>>(std::move(rows));
  return {std::move(columns), held->size(), [held](size_t index) { return (*held)[index]; }};
}

void write_csv(const Table& table, std::ostream& out, CsvDialect dialect) {
  if (dialect != CsvDialect::plain) out << "\uFEFF";
  std::string line;
  const auto write_line = [&](const std::vector<Cell>& cells) {
    line.clear();
    for (const Cell& cell : cells) {
      append_csv(line, cell, dialect);
      line += dialect == CsvDialect::excel_eu ? ';' : ',';
    }
    line.pop_back();
    out << line << (dialect == CsvDialect::plain ? "\n" : "\r\n");
  };
  write_line(table.header());
  for (size_t row = 0; row < table.rows && out; ++row) write_line(table.row(row));
}

void write_json(const Table& table, std::ostream& out) {
  if (table.rows == 0 && table.is_incomplete()) {
    out << "[{" << json_string(kIncompleteColumn) << ": 1}]\n";
    return;
  }
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const Column& column : table.columns) names.push_back(json_string(column.name));
  out << '[';
  for (size_t row = 0; row < table.rows && out; ++row) {
    const std::vector<Cell> cells = table.row(row);
    out << (row == 0 ? "\n  {" : ",\n  {");
    for (size_t i = 0; i < cells.size(); ++i) {
      const Cell& cell = cells[i];
      out << (i == 0 ? "" : ", ") << names[i] << ": ";
      out << (cell.text.empty() ? "null" : (cell.is_number ? cell.text : json_string(cell.text)));
    }
    out << '}';
  }
  out << (table.rows == 0 ? "]\n" : "\n]\n");
}

}  // namespace topofront
