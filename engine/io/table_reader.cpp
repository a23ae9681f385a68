#include "engine/io/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"

namespace topofront {
namespace {

bool is_index_name(std::string_view name) { return ColumnName(name).subject == ColumnName::Subject::index; }

}  // namespace

Count InputTable::count(std::string_view cell, std::string_view what, Count most) const {
  const auto plain = parse_integer(cell);
  if (cell.empty() || (cell[0] > '9' && (cell[0] & 0x80) == 0)) return parse_count(cell, what, 0, most);
  return plain && *plain >= 0 && *plain <= most ? *plain
                                                : parse_count(number(cell, what).str(), what, 0, most);
}

std::optional<size_t> InputTable::column(std::string_view name) const {
  for (size_t i = 0; i < header.cells.size(); ++i) {
    if (identifier(header.cells[i]) == name) return i;
  }
  return {};
}

std::optional<HeaderPlace> find_header(const TextFile& file, std::string_view separators, Dialect dialect,
                                       const std::function<Count(const std::vector<std::string>&)>& score) {
  std::optional<HeaderPlace> best;
  Count best_score = 0;
  for (const char separator : file.is_made_csv ? "," : separators) {
    dialect.separator = separator;
    Count seen = 0;
    for (Records row(file, dialect); seen < kMaxTitleLines && row.next_leniently();) {
      if (row.cells().empty()) continue;
      ++seen;
      std::vector<std::string> cells(row.cells().begin(), row.cells().end());
      const Count points = score(cells);
      if (points < std::max<Count>(best_score, 1) || (points == best_score && row.line() >= best->line))
        continue;
      best = {dialect, row.after(), row.line(), std::move(cells)};
      best_score = points;
    }
  }
  return best;
}

std::optional<HeaderPlace> find_header(const TextFile& file, const IsColumn& is_column, Count least_known) {
  return find_header(file, kSeparators, {}, [&](const std::vector<std::string>& cells) {
    const Count known =
        std::ranges::count_if(cells, [&](const std::string& cell) { return is_column(identifier(cell)); });
    return known >= least_known ? known : 0;
  });
}

InputTable read_table(const TextFile& file, const IsColumn& is_column, std::string_view example,
                      bool keeps_totals) {
  const std::optional<HeaderPlace> place = find_header(file, is_column, 1);
  if (!place) {
    throw InputError(
        {file.name, 1},
        fmt::format("found no header row; start the table with column names such as {}", example));
  }
  const std::vector<std::string>& header = place->cells;
  InputTable table{{{file.name, place->line}, {}}, {}, place->dialect.separator};
  std::vector<bool> is_kept;
  std::set<std::string> names;
  for (const std::string& name : header) {
    is_kept.push_back(!name.empty() && (is_column(identifier(name)) || !is_index_name(name)));
    if (!is_kept.back()) continue;
    if (!names.insert(identifier(name)).second)
      throw InputError(table.header.where, fmt::format("column {} appears twice; remove one", quote(name)));
    table.header.cells.push_back(name);
  }
  TableRows rows(file, place->dialect, place->after, header, keeps_totals);
  while (rows.next()) {
    InputRow& row = table.rows.emplace_back(InputRow{rows->where(), {}});
    for (size_t i = 0; i < std::max(header.size(), rows->cells().size()); ++i) {
      const std::string_view cell = rows->cell(i);
      if (i < header.size() && is_kept[i]) row.cells.emplace_back(cell);
      // pandas and R write the rows' numbers first, without a name.
      const bool is_index = row.cells.empty() && is_number_like(cell);
      if (!cell.empty() && (i >= header.size() || header[i].empty()) && !is_index)
        throw nameless_cell(row.where, i, cell, table.separator);
    }
  }
  table.notes = rows.notes();
  return table;
}

InputError nameless_cell(const Location& where, size_t column, std::string_view cell, char separator) {
  return {where,
          fmt::format("cell {}, {}, has no column name above it; name the column, or quote any cell that "
                      "holds a {}",
                      column + 1, quote(cell), quote(std::string(1, separator)))};
}

}  // namespace topofront
