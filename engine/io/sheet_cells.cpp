#include "engine/io/sheet_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <chrono>
#include <cmath>

#include "engine/base/text.hpp"
#include "engine/io/records.hpp"

namespace topofront {
namespace {

/// A workbook writes a character that XML cannot hold as _x000B_.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t at = text.find("_x"); at != std::string_view::npos && at + 7 <= text.size();
       at = text.find("_x")) {
    std::uint16_t code = 0;
    const bool is_escape = text[at + 6] == '_' &&
                           std::from_chars(&text[at + 2], &text[at + 6], code, 16).ptr == &text[at + 6] &&
                           code != 0;
    plain += text.substr(0, is_escape ? at : at + 1);
    if (is_escape) plain += boost::locale::conv::utf_to_utf<char>(std::u16string(1, code));
    text.remove_prefix(is_escape ? at + 7 : at + 1);
  }
  return plain.append(text);
}

std::string date_text(long double serial) {
  using namespace std::chrono;  // NOLINT(google-build-using-namespace): for the calendar's operators
  const auto minutes = std::llround(std::clamp(serial, 0.0L, 3e6L) * 1440);
  const year_month_day date(sys_days(year(1899) / 12 / 30) + days(minutes / 1440));
  const std::string day = fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                                      static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return minutes % 1440 == 0 ? day : fmt::format("{}T{:02}:{:02}", day, minutes % 1440 / 60, minutes % 60);
}

}  // namespace

void SharedStrings::open(std::string_view name, const Attributes& /*attributes*/) {
  if (name == "si") strings.emplace_back();
}

void SharedStrings::close(std::string_view name, std::string_view text) {
  if (name == "t" && parent() != "rPh" && !strings.empty()) strings.back() += unescaped(text);
}

std::pair<Count, Count> SheetCells::place_of(std::string_view reference) const {
  const size_t letters = std::min(reference.find_first_of(kDigits), reference.size());
  Count column = 0;
  for (const char letter : reference.substr(0, std::min<size_t>(letters, 4)))
    column = column * 26 + letter - 'A' + 1;
  const Count row = parse_integer(reference.substr(letters)).value_or(0);
  if (row < 1 || row > kMaxSheetRows || column < 1 || column > kMaxTableColumns)
    fail(
        fmt::format("{} is no cell of a sheet; the workbook is damaged, so save it again", quote(reference)));
  return {row, column};
}

void SheetCells::open(std::string_view name, const Attributes& attributes) {
  if (name == "row" && parent() == "sheetData") {
    row_ = place_of(fmt::format("A{}", parse_integer(attributes["r"]).value_or(row_ + 1))).first;
    column_ = 0;
  } else if (name == "c" && parent() == "row") {
    std::tie(row_, column_) =
        attributes["r"].empty() ? std::pair(row_, column_ + 1) : place_of(attributes["r"]);
    const auto style = static_cast<size_t>(parse_integer(attributes["s"]).value_or(0));
    is_date_ = style < date_styles_.size() && date_styles_[style];
    type_ = attributes["t"];
    value_.clear();
    has_formula_ = false;
  } else if (name == "mergeCell") {
    fill_merged(attributes["ref"]);
  }
}

void SheetCells::close(std::string_view name, std::string_view text) {
  if ((name == "v" && parent() == "c") || (name == "t" && parent() != "rPh")) value_ += unescaped(text);
  has_formula_ = has_formula_ || name == "f";
  if (name == "c" && parent() == "row" && row_ > 0 && column_ > 0) put(row_, column_, shown_value());
}

std::string SheetCells::shown_value() const {
  const bool is_number = type_.empty() || type_ == "n";
  if (value_.empty() && has_formula_ && is_number) {
    fail(fmt::format(
        "the formula in column {} was saved without its value; open the workbook in a spreadsheet, "
        "and save it again",
        column_));
  }
  if (value_.empty()) return "";
  if (type_ == "b") return value_ == "0" ? "FALSE" : "TRUE";
  if (type_ == "s") {
    const auto index = static_cast<size_t>(parse_integer(value_).value_or(-1));
    if (index >= strings_.size()) fail("a cell's text is missing; the workbook is damaged, so save it again");
    return strings_[index];
  }
  const auto number = is_number ? parse_real(value_) : std::nullopt;
  if (number && is_date_) return date_text(*number);
  // A spreadsheet shows 15 digits, and stores 0.45 as 0.45000000000000001.
  return number && !parse_integer(value_) ? fmt::format("{:.15g}", static_cast<double>(*number)) : value_;
}

void SheetCells::put(Count row, Count column, std::string text) {
  if (text.empty()) return;
  if (std::ssize(rows_) < row) rows_.resize(row);
  std::vector<std::string>& cells = rows_[row - 1];
  bytes_ += std::ssize(text) + std::max<Count>(column - std::ssize(cells), 0);
  if (bytes_ > max_bytes_)
    fail(fmt::format("the sheet is past the limit of {}; shorten or split it", counted(max_bytes_, "byte")));
  if (std::ssize(cells) < column) cells.resize(column);
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  cells[column - 1] = std::move(text);
}

void SheetCells::fill_merged(std::string_view range) {
  const auto [top, column] = place_of(range.substr(0, range.find(':')));
  const auto [bottom, right] = place_of(range.substr(range.find(':') + 1));
  if (right != column || std::ssize(rows_) < top || std::ssize(rows_[top - 1]) < column) return;
  for (Count row = top + 1; row <= std::min(bottom, std::ssize(rows_)) && !rows_[top - 1][column - 1].empty();
       ++row) {
    // A row with no cell of its own only makes the one above it taller.
    if (!rows_[row - 1].empty()) put(row, column, rows_[top - 1][column - 1]);
  }
}

std::string SheetCells::csv() {
  size_t width = 0;
  for (const std::vector<std::string>& cells : rows_) width = std::max(width, cells.size());
  std::string text;
  for (; !rows_.empty(); rows_.pop_front()) {
    // Rows are padded, as a spreadsheet does it, since a short last row is a sign of a file cut short.
    if (!rows_.front().empty() && width <= 256) rows_.front().resize(width);
    append_csv_row(text, rows_.front());
  }
  return text;
}

}  // namespace topofront
