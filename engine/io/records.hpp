// Splits text into rows of cells, a row at a time and without copying it.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/lines.hpp"
#include "engine/io/text_file.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

/// A spreadsheet's limits.
inline constexpr Count kMaxSheetRows = 1'048'576;
inline constexpr Count kMaxTableColumns = 16'384;
/// Stands for any run of spaces and tabs. Then #, % and // start a comment after a blank.
inline constexpr char kBlanks = ' ';

using Cells = std::span<const std::string_view>;

struct Dialect {
  char separator = ',';
  bool keeps_brackets = false;  ///< (0, 1) and {'a': 1, 'b': 2} are one cell each, as NetworkX writes them
  bool has_comments = false;    ///< a line that starts with %, //, or # and a blank, is an empty row
};

/// RFC 4180: a quoted cell may run over several lines, and a quote within a cell is only a character.
class Records {
 public:
  /// The rows after the line that `start` is at. The file must outlive it.
  Records(const TextFile& file, Dialect dialect, Lines start)
      : file_(file), dialect_(dialect), before_(start), lines_(start) {}
  Records(const TextFile& file, Dialect dialect) : Records(file, dialect, Lines(file.text)) {}
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  /// Throws InputError for a quote that does not close.
  bool next();
  /// The same, but such a line has no cells, as a title may have a stray quote.
  bool next_leniently();

  /// Trimmed, and without the empty ones at the end. They last until the next row.
  [[nodiscard]] Cells cells() const { return cells_; }
  /// Empty past the end.
  [[nodiscard]] std::string_view cell(size_t column) const {
    return column < cells_.size() ? cells_[column] : std::string_view();
  }
  /// The cells, empty ones included.
  [[nodiscard]] size_t width() const { return width_; }
  /// The row's first line.
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Count line() const { return line_; }
  [[nodiscard]] Location where() const { return {file_.name, line_}; }
  /// Where to start to get this row again, or the one after it.
  [[nodiscard]] const Lines& before() const { return before_; }
  [[nodiscard]] const Lines& after() const { return lines_; }

 private:
  void split_at_separator();
  void split_at_blanks();
  std::string_view take_quoted();
  void add(std::string_view cell);

  const TextFile& file_;
  Dialect dialect_;
  Lines before_;
  Lines lines_;
  Count line_ = 0;
  std::string_view text_;
  std::string_view rest_;
  std::vector<std::string_view> cells_;
  size_t width_ = 0;
  Count most_lines_ = kUnbounded;
  std::deque<std::string> unquoted_;
};

size_t count_filled(Cells cells);
/// The place of the first cell that is not empty; their number if all are.
size_t first_filled(Cells cells);

/// pandas writes 3 as 3.0 in a column that has an empty cell.
std::string_view without_point_zero(std::string_view cell);

/// The separator that a line uses: a tab, semicolon, bar or comma outside quotes and brackets, else blanks.
char separator_in(std::string_view line);

/// Adds a line that Records, with commas, reads as these cells.
void append_csv_row(std::string& text, const std::vector<std::string>& cells);

}  // namespace topofront
