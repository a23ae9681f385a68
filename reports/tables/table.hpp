// A result as rows and columns, and the forms in which it is written.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "engine/base/value.hpp"

namespace topofront {

inline constexpr const char* kIncompleteColumn = "incomplete";
inline constexpr const char* kIncompleteCaveat =
    "This front is incomplete: a time limit stopped the search, so better designs may exist.";

struct Cell {
  std::string text;  ///< empty for no value
  bool is_number = false;

  /// Nothing unless it is a number.
  [[nodiscard]] std::optional<double> as_double() const;
  /// Whether the number has at most 15 digits, and lies in a double's range.
  [[nodiscard]] bool fits_spreadsheet() const;

  static Cell of(const Value& value) { return {value.str(), true}; }
  static Cell of(const Rational& number) { return {number.str(), true}; }
};

struct Column {
  /// What a narrow terminal does with the column.
  enum class Need { essential, useful, minor, hidden };

  std::string name;
  Need need = Need::essential;
  std::string label = {};      ///< heads it as text, in place of the name
  bool is_figures = false;     ///< its text is aligned as numbers are
  bool may_take_line = false;  ///< of its own above the row, if useful columns would not fit beside it
};

/// Rows are made when they are asked for, so that a long table takes no memory.
struct Table {
  std::vector<Column> columns;
  size_t rows = 0;
  std::function<std::vector<Cell>(size_t row)> row;

  [[nodiscard]] std::optional<size_t> column(std::string_view name) const;
  [[nodiscard]] std::vector<Cell> header() const;
  /// Whether it is a front that a time limit cut short, which every form must show, even without rows.
  [[nodiscard]] bool is_incomplete() const { return column(kIncompleteColumn).has_value(); }
  static Table of(std::vector<Column> columns, std::vector<std::vector<Cell>> rows);
};

/// The spreadsheet dialects add a byte-order mark and CRLF, and excel_eu has semicolons and decimal commas.
enum class CsvDialect { plain, excel, excel_eu };

/// RFC 4180, with LF line ends when plain. Text that a spreadsheet would take for a formula, a date or
/// another number gets an apostrophe before it; in the spreadsheet dialects, so do numbers that it would
/// change.
void write_csv(const Table& table, std::ostream& out, CsvDialect dialect = CsvDialect::plain);
/// A cell of such a file as it was before it got its apostrophe.
std::string without_text_mark(const std::string& cell);

/// An array with one object per row. Empty cells are null. An incomplete table without rows has one
/// object that says so.
void write_json(const Table& table, std::ostream& out);

/// A table in Markdown, without the columns that are empty or hidden.
void write_markdown(const Table& table, std::ostream& out);

/// Aligned columns for people, with fractions to six digits. Empty columns are left out, and so are
/// lesser ones while the table is wider than `width`; a last line names those.
void write_text(const Table& table, std::ostream& out, size_t width);

}  // namespace topofront
