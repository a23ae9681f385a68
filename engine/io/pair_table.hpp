// Finds where a table starts whose rows each join two ends, and whether it has a header.
#pragma once

#include <optional>

#include "engine/io/table_reader.hpp"

namespace topofront {

struct PairTable {
  Dialect dialect;
  Lines start;                           ///< before the first row of data
  std::vector<std::string> header = {};  ///< empty if there is none
  Count header_line = 0;
  size_t first_column = 0;  ///< without a header: those before it are empty, or an index
  size_t width = 0;         ///< of the first row of data
  std::vector<std::string> notes = {};

  [[nodiscard]] TableRows rows(const TextFile& file) const { return {file, dialect, start, header}; }
  /// Throws InputError if a number heads one of these columns: a damaged first pair then passed for a header.
  void require_names(const TextFile& file, size_t near, size_t far) const;
};

/// `named` has the items of --columns. A header that has those comes before any other.
PairTable find_pair_table(const TextFile& file, std::span<const std::optional<std::string>> named = {});

/// Whether a header says which columns are the two ends.
bool names_two_ends(const TextFile& file);

/// The one that most of the top lines use.
char usual_separator(const TextFile& file);

/// "7", and also "7.0" and "7,0" as spreadsheets and NumPy write it.
std::optional<Count> node_number(std::string_view cell);

}  // namespace topofront
