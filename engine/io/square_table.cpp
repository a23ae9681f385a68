#include "engine/io/square_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "engine/base/text.hpp"
#include "engine/io/pair_table.hpp"

namespace topofront {
namespace {

using Texts = std::vector<std::string>;

bool is_text(std::string_view cell) {
  return !cell.empty() && cell != "-" && !is_digit(cell[0]) && !is_number_like(cell) && !parse_truth(cell);
}

/// Whether they are 0, 1, 2 or 1, 2, 3.
bool counts_up(std::span<const std::string> labels) {
  const Count first = labels.empty() ? -1 : node_number(labels[0]).value_or(-1);
  for (Count i = 0; i < std::ssize(labels); ++i) {
    if (node_number(labels[i]) != first + i) return false;
  }
  return first == 0 || first == 1;
}

/// R heads the columns V1, V2 or X1, X2, and the rows 1, 2.
bool is_same_label(std::string_view row, std::string_view column) {
  return same_name(row, column) ||
         (node_number(row) && (node_number(row) == node_number(column) ||
                               row == column.substr(std::min<size_t>(1, column.size()))));
}

/// The rows from the first that has only numbers after its label.
struct Block {
  Dialect dialect;
  Lines before_first;
  Lines after_first;
  Count line = 0;
  Texts above = {};
  Texts first = {};
  std::string second_label = {};
  size_t rows = 0;
  size_t margin = kMaxTableColumns;  // columns that are empty in all
  size_t width = 0;

  Block(const TextFile& file, bool stops_early)
      : dialect{usual_separator(file), false, true}, before_first(file.text), after_first(file.text) {
    if (!find_first(file)) return;
    const Texts none;
    for (TableRows row(file, dialect, before_first, none); row.next() && (!stops_early || rows <= width + 2);
         ++rows) {
      const Cells cells = row->cells();
      const size_t filled = first_filled(cells);
      if (rows == 1) second_label = cells[filled];
      margin = std::min(margin, filled);
      width = std::max(width, cells.size());
    }
  }

  bool find_first(const TextFile& file) {
    Records row(file, dialect);
    for (Count seen = 0; seen < kMaxTitleLines && row.next_leniently();) {
      if (is_rule(row.cells())) continue;
      ++seen;
      const Cells cells = row.cells().subspan(first_filled(row.cells()));
      const bool is_below_labels = above.size() > 2 && row.width() >= above.size();
      const Count numbers = std::ranges::count_if(cells, std::not_fn(is_text));
      if (std::ranges::none_of(cells.subspan(1), is_text) &&
          (numbers >= 2 || is_below_labels || row.text().starts_with("0,"))) {
        first.assign(row.cells().begin(), row.cells().end());
        before_first = row.before();
        after_first = row.after();
        line = row.line();
        return true;
      }
      above.assign(row.cells().begin(), row.cells().end());
    }
    return false;
  }

  /// The last `count` cells of a row of labels, which may lack its corner.
  [[nodiscard]] Texts labels_in(const Texts& cells, size_t count) const {
    const bool fits = cells.size() == margin + count || cells.size() == margin + count + 1;
    return fits ? Texts(cells.end() - static_cast<Count>(count), cells.end()) : Texts();
  }

  [[nodiscard]] std::optional<SquareTable> square() const {
    if (rows == 0) return {};
    const bool has_totals = !above.empty() && is_total_label(above.back());
    const size_t columns = std::max(width, above.size() > 2 ? above.size() : 0) - margin;
    const size_t kept = columns - (has_totals ? 1 : 0);
    const std::string corner = margin < first.size() ? first[margin] : "";
    // The first row may be labels that are numbers.
    if (const Texts labels = labels_in(first, width - margin - 1);
        rows == width - margin && rows > 2 && !labels.empty() &&
        std::set(labels.begin(), labels.end()).size() == labels.size() &&
        (corner.empty()
             ? above.size() != width
             : (is_text(corner) || first.size() < width) && is_same_label(second_label, labels[0])))
      return SquareTable{dialect, after_first, line, rows - 1, margin + 1, labels, true, false, corner};
    Texts labels = labels_in(above, columns - 1);
    if (rows + 1 == kept &&
        (is_text(corner) || (!labels.empty() && (is_same_label(corner, labels[0]) ||
                                                 above.size() <= margin + rows || above[margin].empty())))) {
      const std::string heading = !labels.empty() && above.size() == margin + columns ? above[margin] : "";
      labels.resize(labels.empty() ? 0 : rows);
      return SquareTable{dialect, before_first, line, rows, margin + 1, labels, true, has_totals, heading};
    }
    if (is_text(corner)) return {};
    if (rows == width - margin)
      return SquareTable{dialect, before_first, line,
                         rows,    margin,       above.size() == width ? labels_in(above, rows) : Texts()};
    labels = labels_in(first, width - margin);
    if (rows == width - margin + 1 && rows > 3 && counts_up(labels))
      return SquareTable{dialect, after_first, line, rows - 1, margin, labels};
    return {};
  }
};

}  // namespace

std::vector<std::string> SquareTable::each_row(
    const TextFile& file, const std::function<void(size_t, Cells, const Records&)>& visit) const {
  const Texts none;
  TableRows rows(file, dialect, start, none);
  std::vector<std::string_view> values(size);
  for (size_t row = 0; rows.next() && row < size; ++row) {
    if (rows->width() < first_column + size && !file.is_made_csv) {
      throw InputError(
          rows->where(),
          fmt::format("this row has {}, and the matrix has {}; fill every cell, with 0 for nothing",
                      counted(static_cast<Count>(rows->width()), "cell"), first_column + size));
    }
    if (has_row_labels && !labels.empty() && !is_same_label(rows->cell(first_column - 1), labels[row])) {
      throw InputError(rows->where(),
                       fmt::format("the label {} is out of order; give rows and columns the same labels, "
                                   "or list the pairs one by one",
                                   quote(rows->cell(first_column - 1))));
    }
    for (size_t column = 0; column < size; ++column) values[column] = rows->cell(first_column + column);
    visit(row, values, *rows);
  }
  std::vector<std::string> notes = rows.notes();
  if (has_totals) notes.emplace_back("left out the column of totals");
  return notes;
}

std::optional<SquareTable> find_square_table(const TextFile& file) { return Block(file, true).square(); }

SquareTable require_square_table(const TextFile& file, std::string_view way_out) {
  if (auto square = find_square_table(file)) return *std::move(square);
  const Block block(file, false);
  if (block.rows == 0) throw InputError({file.name, 1}, "found no rows of numbers; is this the right file?");
  if (block.rows == block.width - block.margin || block.rows + 1 == block.width - block.margin)
    throw InputError(
        {file.name, block.line},
        fmt::format("the rows and columns of this matrix do not match, in number or in their labels; {}",
                    way_out));
  throw InputError({file.name, block.line}, fmt::format("the matrix is {} by {}, not square; {}", block.rows,
                                                        block.width - block.margin, way_out));
}

}  // namespace topofront
