#include "reports/workbook/book.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

Book::Book()
    : folder_(std::filesystem::temp_directory_path()),
      path_(folder_ + "/topofront-XXXXXX"),
      on_signal_([this] { unlink(path_.c_str()); }) {
  const auto until_listed = Cleanup::hold();
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) check(LXW_ERROR_CREATING_TMPFILE);
  close(descriptor);
  lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = folder_.data(), .use_zip64 = LXW_FALSE};
  book_ = workbook_new_opt(path_.c_str(), &options);
  if (book_ == nullptr) check(LXW_ERROR_MEMORY_MALLOC_FAILED);
  lxw_doc_properties properties{};
  properties.created = 946'684'800;  // any fixed time, so that the same input gives the same bytes
  workbook_set_properties(book_, &properties);
  header_ = workbook_add_format(book_);
  format_set_bold(header_);
  format_set_bg_color(header_, 0xDDEBF7);
  format_set_bottom(header_, LXW_BORDER_THIN);
  long_number_ = workbook_add_format(book_);
  format_set_num_format(long_number_, "@");
  format_set_align(long_number_, LXW_ALIGN_RIGHT);
}

Book::~Book() {
  if (book_ != nullptr) lxw_workbook_free(book_);
  unlink(path_.c_str());
}

void Book::check(lxw_error status) {
  if (status != LXW_NO_ERROR)
    throw RunError(
        fmt::format("cannot write the workbook: {}; check the free space in TMPDIR", lxw_strerror(status)));
}

std::string Book::cell_text(const std::string& text) {
  if (text.find("_x") == std::string::npos && text.find('\xEF') == std::string::npos) return text;
  std::string safe;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool seems_escape = text.compare(at, 2, "_x") == 0 && at + 6 < text.size() && text[at + 6] == '_';
    safe += seems_escape ? "_x005F_" : text.substr(at, 1);
  }
  return replace_all(replace_all(safe, "\uFFFE", "_xFFFE_"), "\uFFFF", "_xFFFF_");
}

lxw_format* Book::format(const std::string& code) {
  lxw_format*& made = formats_[code];
  if (made == nullptr) format_set_num_format(made = workbook_add_format(book_), code.c_str());
  return made;
}

lxw_worksheet* Book::add_sheet(const std::string& name) {
  lxw_worksheet* sheet = workbook_add_worksheet(book_, name.c_str());
  if (sheet == nullptr) check(LXW_ERROR_CREATING_TMPFILE);
  return sheet;
}

void Book::add_table(const std::string& name, const Table& table, size_t sheet_rows) {
  for (size_t first = 0; first == 0 || first < table.rows; first += sheet_rows) {
    lxw_worksheet* sheet = add_sheet(first == 0 ? name : fmt::format("{} {}", name, first / sheet_rows + 1));
    const size_t rows = std::min(sheet_rows, table.rows - first);
    std::vector<size_t> widths;
    for (const Column& column : table.columns)
      widths.push_back(put(sheet, 0, widths.size(), {column.name}, header_) + 4);  // and the filter's button
    for (size_t row = 0; row < rows; ++row) {
      const std::vector<Cell> cells = table.row(first + row);
      for (size_t i = 0; i < cells.size(); ++i)
        widths[i] = std::max(widths[i], put(sheet, row + 1, i, cells[i]) + 2);
    }
    const auto columns = static_cast<lxw_col_t>(widths.size());
    for (lxw_col_t i = 0; i < columns; ++i)
      worksheet_set_column(sheet, i, i, static_cast<double>(std::min<size_t>(widths[i], 90)), nullptr);
    worksheet_autofilter(sheet, 0, 0, static_cast<lxw_row_t>(rows), static_cast<lxw_col_t>(columns - 1));
    worksheet_freeze_panes(sheet, 1, static_cast<lxw_col_t>(table.column("design").value_or(0) + 1));
  }
}

size_t Book::put(lxw_worksheet* sheet, size_t row, size_t column, const Cell& cell, lxw_format* own) {
  if (cell.text.empty()) return 0;
  const auto r = static_cast<lxw_row_t>(row);
  const auto c = static_cast<lxw_col_t>(column);
  if (!cell.is_number || !cell.fits_spreadsheet()) {
    if (own == nullptr) own = format("@");
    check(worksheet_write_string(sheet, r, c, cell_text(cell.text).c_str(),
                                 cell.is_number ? long_number_ : own));
    return cell.text.size();
  }
  const double value = cell.as_double().value();
  const double size = std::abs(value);
  const bool is_whole = value == std::floor(value);
  if (own == nullptr)
    own = format(is_whole ? "#,##0" : (size >= 1000 ? "#,##0.00" : (size >= 0.001 ? "0.0000" : "0.000E+00")));
  check(worksheet_write_number(sheet, r, c, value, own));
  return is_whole ? cell.text.size() * 4 / 3
                  : std::max<size_t>(9, fmt::formatted_size("{:.2f}", value) * 4 / 3);
}

void Book::finish(std::ostream& out) {
  check(workbook_close(std::exchange(book_, nullptr)));
  out << std::ifstream(path_, std::ios::binary).rdbuf();
}

}  // namespace topofront
