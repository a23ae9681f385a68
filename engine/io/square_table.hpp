// A matrix as a table: a row and a column for each node or rank, with or without labels.
#pragma once

#include <functional>
#include <optional>

#include "engine/io/table_reader.hpp"

namespace topofront {

struct SquareTable {
  Dialect dialect;
  Lines start;  ///< before the first row of values
  Count line = 0;
  size_t size = 0;
  size_t first_column = 0;               ///< of the values
  std::vector<std::string> labels = {};  ///< of the columns; empty if there are none
  bool has_row_labels = false;           ///< they then stand just before the values
  bool has_totals = false;               ///< in a last column
  std::string corner = {};               ///< above the rows' labels

  /// Calls `visit(row, values, record)` for each row, and returns the notes. Throws InputError for a row that
  /// is short, or whose label is not its column's.
  std::vector<std::string> each_row(const TextFile& file,
                                    const std::function<void(size_t, Cells, const Records&)>& visit) const;
};

/// By its shape: nothing unless the rows of numbers, without their labels, are as many as they are long.
std::optional<SquareTable> find_square_table(const TextFile& file);

/// The same, but throws InputError with the shape that it has.
SquareTable require_square_table(const TextFile& file, std::string_view way_out);

}  // namespace topofront
