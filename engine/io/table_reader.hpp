// The one reader for every table that topofront takes in. It gives a table as a spreadsheet saved it the same
// meaning as the clean file, and refuses what could mean two things. Short tables are read whole. For long
// ones, find_header() gives the place from which TableRows goes a row at a time.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/cell_number.hpp"
#include "engine/io/table_rows.hpp"
#include "engine/plugin/error.hpp"
#include "engine/plugin/rational.hpp"

namespace topofront {

inline constexpr Count kMaxTableBytes = Count{16} << 20;
/// A header stands in one of so many rows that are not empty.
inline constexpr Count kMaxTitleLines = 50;
inline constexpr std::string_view kSeparators = ",;\t|";

struct InputRow {
  Location where;
  std::vector<std::string> cells;  ///< trimmed; one per column
};

struct InputTable {
  InputRow header;  ///< as written; no two names have the same identifier()
  std::vector<InputRow> rows;
  char separator = ',';
  std::vector<std::string> notes = {};  ///< on the rows that were left out

  [[nodiscard]] Rational number(std::string_view cell, std::string_view what) const {
    return cell_number(cell, separator, what);
  }
  /// The same for a whole number from 0 to `most`.
  [[nodiscard]] Count count(std::string_view cell, std::string_view what, Count most) const;
  /// The place of the column with this identifier().
  [[nodiscard]] std::optional<size_t> column(std::string_view name) const;
};

struct HeaderPlace {
  Dialect dialect;
  Lines after;
  Count line;
  std::vector<std::string> cells;
};

/// The first of the top rows with the highest `score`, under any of the separators. Nothing if none scores.
std::optional<HeaderPlace> find_header(const TextFile& file, std::string_view separators, Dialect dialect,
                                       const std::function<Count(const std::vector<std::string>&)>& score);

/// Takes the identifier() of a cell.
using IsColumn = std::function<bool(const std::string&)>;

/// The same, for the row with the most columns that are known, if it has `least_known`.
std::optional<HeaderPlace> find_header(const TextFile& file, const IsColumn& is_column, Count least_known);

/// The table below that header, without its index columns and those that are empty and unnamed. `example` is
/// a sample header, shown when there is none.
InputTable read_table(const TextFile& file, const IsColumn& is_column, std::string_view example,
                      bool keeps_totals = false);

/// Such a cell is the sign of a separator in another, which has moved the rest of its row.
InputError nameless_cell(const Location& where, size_t column, std::string_view cell, char separator);

}  // namespace topofront
