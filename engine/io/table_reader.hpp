// The one reader for every CSV that topofront takes in. It gives a table as a spreadsheet saved it
// the same meaning as the clean file, and refuses what could mean two things.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/io/text_file.hpp"
#include "engine/plugin/error.hpp"
#include "engine/plugin/rational.hpp"

namespace topofront {

inline constexpr Count kMaxTableBytes = Count{16} << 20;
inline constexpr Count kMaxTableColumns = 16'384;

struct InputRow {
  Location where;
  std::vector<std::string> cells;  ///< trimmed; one per column
};

struct InputTable {
  InputRow header;  ///< as written; no two names have the same identifier()
  std::vector<InputRow> rows;
  char separator = ',';

  /// Reads "1234.5", "1234,5", "1 234", "1,234.5", "1.2E+3" or "45%". Throws an InputError that
  /// names `what` for anything else, and for "1,000", which is one or a thousand by country.
  [[nodiscard]] Rational number(std::string_view cell, std::string_view what) const;
  /// The same for a whole number from 0 to `most`.
  [[nodiscard]] Count count(std::string_view cell, std::string_view what, Count most) const;
  /// The place of the column with this identifier().
  [[nodiscard]] std::optional<size_t> column(std::string_view name) const;
};

/// Finds the separator (comma, semicolon, tab or bar) and the header: the first of the top 50 rows
/// with the most cells whose identifier() `is_column` accepts. Rows above it, empty rows and empty
/// unnamed columns are dropped. `example` is a sample header, shown when there is none.
InputTable read_table(const TextFile& file, const std::function<bool(const std::string&)>& is_column,
                      std::string_view example);

/// The same, but nothing if no row has `least_known` such cells.
std::optional<InputTable> try_read_table(const TextFile& file,
                                         const std::function<bool(const std::string&)>& is_column,
                                         Count least_known);

/// A table without a header, from its first row of mostly numbers or the row of labels just above that.
/// Blanks may be the separator too. All rows must be equally long.
InputTable read_number_grid(const TextFile& file);

/// Whether the cell has digits, and only what else a number may have.
bool is_number_like(std::string_view cell);

}  // namespace topofront
