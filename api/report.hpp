// A result as a table, and the forms in which it is written. These are the program's own bytes.
#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "api/format.hpp"

namespace topofront::api {

namespace detail {
struct ReportState;
}  // namespace detail

/// By the extension: .csv, .json, .md, .txt, .xlsx, .html or .svg. Throws InputError for a workbook, in a
/// build that writes none.
std::optional<Format> format_of(const std::string& path);
/// The same. Throws InputError if the extension names none.
Format required_format_of(const std::string& path);
/// "excel" or "excel-eu". Throws InputError for any other.
WriteOptions::Dialect dialect_named(std::string_view name);

class Report {
 public:
  /// A table of text. Each row has one cell per column.
  Report(const std::vector<std::string>& columns, const std::vector<std::vector<std::string>>& rows);

  [[nodiscard]] std::vector<std::string> columns() const;
  [[nodiscard]] size_t size() const;
  /// The text of its cells. Throws std::out_of_range past the last row.
  [[nodiscard]] std::vector<std::string> row(size_t index) const;
  /// No more than so many of its first rows, as people read them: the columns that matter first, and none
  /// that a terminal would hide.
  [[nodiscard]] Report preview(size_t rows) const;

  [[nodiscard]] bool has(Format format) const;
  /// Throws InputError if it has no such form.
  void write(std::ostream& out, Format format, const WriteOptions& options = {}) const;
  /// In the form that the extension names. The file appears whole or not at all.
  void save(const std::string& path, const WriteOptions& options = {}) const;

  explicit Report(detail::ReportState state);

 private:
  std::shared_ptr<const detail::ReportState> state_;
};

}  // namespace topofront::api
