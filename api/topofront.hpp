// Three short cuts through the library, for C++17, which give the text of a report. api.hpp has the whole of
// it. Link with topofront::topofront, from find_package(topofront). Bad input throws InputError, and a failed
// run RunError. Nothing is printed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/plugin/error.hpp"

namespace topofront::api {

/// The rows and columns of a CSV report, with the same text in each cell.
struct Results {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;

  /// Throws InputError if there is no such column.
  [[nodiscard]] const std::string& text(size_t row, const std::string& column) const;
  /// Nothing if the cell is empty, or no number.
  [[nodiscard]] std::optional<double> number(size_t row, const std::string& column) const;
};

/// One row, for a design such as "slimfly:q=13", with the always-reported metrics and those named.
Results evaluate(const std::string& design, const std::vector<std::string>& metrics = {},
                 std::int64_t seed = 1);

/// The front of a constraint file or scenario table. It has no rows if nothing is feasible.
Results search_file(const std::string& path, std::int64_t seed = 1);

/// The same for the text of a constraint file.
Results search_text(const std::string& toml, std::int64_t seed = 1);

}  // namespace topofront::api
