// A workbook while it is written, sheet by sheet and row by row.
#pragma once

#include <xlsxwriter.h>

#include <map>
#include <ostream>
#include <string>

#include "engine/base/cleanup.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

inline constexpr size_t kSheetRows = 1'048'575;  ///< below the header

/// libxlsxwriter writes only to a named file, so this goes through a temporary one.
class Book {
 public:
  Book();
  ~Book();
  Book(const Book&) = delete;
  Book& operator=(const Book&) = delete;

  /// Throws RunError for any but success.
  static void check(lxw_error status);
  /// libxlsxwriter escapes a control character in a cell, but not all that XML cannot hold.
  static std::string cell_text(const std::string& text);

  [[nodiscard]] lxw_workbook* raw() const { return book_; }
  [[nodiscard]] lxw_format* header() const { return header_; }
  /// With that number format.
  lxw_format* format(const std::string& code);

  lxw_worksheet* add_sheet(const std::string& name);
  void add_table(const std::string& name, const Table& table, size_t sheet_rows = kSheetRows);
  /// In the format that suits it, unless one is given. Returns about how wide the cell shows.
  size_t put(lxw_worksheet* sheet, size_t row, size_t column, const Cell& cell, lxw_format* own = nullptr);
  void finish(std::ostream& out);

 private:
  std::string folder_;
  std::string path_;
  Cleanup on_signal_;
  lxw_workbook* book_ = nullptr;
  std::map<std::string, lxw_format*> formats_;
  lxw_format* header_ = nullptr;
  lxw_format* long_number_ = nullptr;
};

}  // namespace topofront
