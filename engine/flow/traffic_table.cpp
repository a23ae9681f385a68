#include "engine/flow/traffic_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/io/table_reader.hpp"

namespace topofront {
namespace {

/// 0, 1 or 2 for the sender, the receiver or the weight.
std::optional<size_t> traffic_column(const std::string& name) {
  constexpr std::array<std::string_view, 3> kNames = {" src source from sender ",
                                                      " dst dest destination target to receiver ",
                                                      " bytes weight volume traffic size "};
  for (size_t i = 0; i < kNames.size(); ++i) {
    if (kNames[i].find(fmt::format(" {} ", replace_all(name, "_rank", ""))) != std::string_view::npos)
      return i;
  }
  return {};
}

long double weight_in(const InputTable& table, const InputRow& row, size_t column) {
  const std::string& cell = row.cells[column];
  if (cell.find_first_not_of("0123456789") == std::string::npos && !cell.empty() && cell.size() < 30)
    return parse_real(cell).value();
  return parse_real(located(row.where, [&] { return table.number(cell, "a weight"); }).str(18)).value();
}

Traffic listed_traffic(const InputTable& table, const std::array<size_t, 3>& columns,
                       TrafficBuilder builder) {
  for (const InputRow& row : table.rows) {
    const auto rank = [&](size_t i) {
      return located(row.where, [&] { return table.count(row.cells[columns[i]], "a rank", kMaxRanks - 1); });
    };
    const Count from = rank(0);
    builder.add(from, rank(1), columns[2] < row.cells.size() ? weight_in(table, row, columns[2]) : 1,
                row.where.line);
  }
  return builder.finish(0);
}

/// Drops the labels above and beside a matrix, where it has them.
void drop_labels(InputTable& table) {
  auto& rows = table.rows;
  const auto is_text = [](const std::string& cell) { return !is_number_like(cell); };
  const bool has_corner = is_text(rows[0].cells[0]);
  if (has_corner && rows.size() > 1 && rows.size() == rows[0].cells.size() &&
      (rows[0].cells[0].empty() || is_text(rows[1].cells[0]) || rows[0].cells[1] == rows[1].cells[0])) {
    // Ranks go by place, so labels that say otherwise would send the traffic to the wrong ones.
    const auto first = parse_integer(rows[0].cells[1]);
    for (size_t i = 1; i < rows.size(); ++i) {
      const std::string& label = rows[i].cells[0];
      if (label == rows[0].cells[i] &&
          (!first ||
           ((*first == 0 || *first == 1) && parse_integer(label) == *first + static_cast<Count>(i) - 1)))
        continue;
      throw InputError(rows[i].where, fmt::format("the label {} is out of order; give rows and columns the "
                                                  "same labels, counting up from 0, or list src,dst,bytes",
                                                  quote(label)));
    }
    rows.erase(rows.begin());
    for (InputRow& row : rows) row.cells.erase(row.cells.begin());
  }
}

}  // namespace

Traffic parse_traffic_table(const TextFile& file, bool ignores_weights) {
  TrafficBuilder builder(file.name, ignores_weights);
  if (const auto named = try_read_table(
          file, [](const std::string& name) { return traffic_column(name).has_value(); }, 2)) {
    std::array<size_t, 3> columns = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    for (size_t i = named->header.cells.size(); i-- > 0;) {
      if (const auto column = traffic_column(identifier(named->header.cells[i]))) columns[*column] = i;
    }
    if (std::max(columns[0], columns[1]) == SIZE_MAX ||
        (columns[2] == SIZE_MAX && named->header.cells.size() > 2)) {
      throw InputError(named->header.where,
                       "a list of traffic needs the columns src, dst and bytes; rename them");
    }
    return listed_traffic(*named, columns, builder);
  }

  InputTable table = read_number_grid(file);
  drop_labels(table);
  const size_t size = table.rows.size();
  const size_t width = table.rows[0].cells.size();
  if (width == 3 && size != 3) return listed_traffic(table, {0, 1, 2}, builder);
  if (width != size) {
    throw InputError(table.rows.back().where,
                     fmt::format("the matrix is {} by {}, not square; give a row and a column per rank, or "
                                 "the header src,dst,bytes",
                                 size, width));
  }
  for (size_t from = 0; from < size; ++from) {
    const InputRow& row = table.rows[from];
    if (size == 3 && weight_in(table, row, from) != 0) {
      throw InputError(row.where,
                       "three rows of three are ambiguous; add the header src,dst,bytes to a list, or set a "
                       "matrix's diagonal to 0");
    }
    for (size_t to = 0; to < size; ++to)
      builder.add(static_cast<Count>(from), static_cast<Count>(to), weight_in(table, row, to),
                  row.where.line);
  }
  return builder.finish(static_cast<Count>(size));
}

}  // namespace topofront
