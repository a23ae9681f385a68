#include "api/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "api/internal/states.hpp"
#include "engine/base/encoding.hpp"
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"
#include "engine/io/output_file.hpp"
#include "reports/workbook/workbook.hpp"

namespace topofront::api {
namespace {

/// In the order of Format.
constexpr std::array<std::string_view, 7> kExtensions = {".csv",  ".json", ".md", ".txt",
                                                         ".xlsx", ".html", ".svg"};

std::vector<std::string> texts_of(std::vector<Cell> cells) {
  std::vector<std::string> texts;
  texts.reserve(cells.size());
  for (Cell& cell : cells) texts.push_back(std::move(cell.text));
  return texts;
}

Table text_table(const std::vector<std::string>& names, const std::vector<std::vector<std::string>>& rows) {
  if (names.empty()) throw InputError("a report has no columns; name at least one");
  std::vector<Column> columns;
  columns.reserve(names.size());
  for (const std::string& name : names) columns.push_back({to_utf8(name)});
  std::vector<std::vector<Cell>> cells;
  for (const std::vector<std::string>& row : rows) {
    if (row.size() != names.size())
      throw InputError(fmt::format("row {} has {}; give one for each of the {}", cells.size(),
                                   counted(std::ssize(row), "cell"), counted(std::ssize(names), "column")));
    cells.emplace_back();
    for (const std::string& text : row) cells.back().push_back({to_utf8(text)});
  }
  return Table::of(std::move(columns), std::move(cells));
}

bool has_writer(Format format) { return kWritesWorkbooks || format != Format::xlsx; }

void require_writer(Format format) {
  if (has_writer(format)) return;
  throw InputError(
      "this topofront was built without libxlsxwriter, so it writes no workbook; write a .csv, with "
      "--csv-dialect excel, or build it with that library as docs/install.md says");
}

}  // namespace

std::optional<Format> format_of(const std::string& path) {
  const auto* found =
      std::ranges::find(kExtensions, lowercase(std::filesystem::path(path).extension().string()));
  if (found == kExtensions.end()) return {};
  const auto format = static_cast<Format>(found - kExtensions.begin());
  require_writer(format);
  return format;
}

Format required_format_of(const std::string& path) {
  if (const std::optional<Format> format = format_of(path)) return *format;
  throw InputError(fmt::format("cannot tell the format of {} from its extension; use one of: {}", quote(path),
                               fmt::join(kExtensions, ", ")));
}

Report::Report(detail::ReportState state) : state_(detail::share(std::move(state))) {}

Report::Report(const std::vector<std::string>& columns, const std::vector<std::vector<std::string>>& rows)
    : Report(detail::ReportState{text_table(columns, rows)}) {}

std::vector<std::string> Report::columns() const { return texts_of(state_->table.header()); }

size_t Report::size() const { return state_->table.rows; }

std::vector<std::string> Report::row(size_t index) const {
  if (index >= size())
    throw std::out_of_range(fmt::format("there is no row {} in a report of {}", index, size()));
  return texts_of(state_->table.row(index));
}

Report Report::preview(size_t rows) const {
  const Table whole = state_->readable ? state_->readable() : state_->table;
  std::vector<size_t> order;
  Table shown{.rows = std::min(whole.rows, rows)};
  for (const Column::Need need : {Column::Need::essential, Column::Need::useful, Column::Need::minor}) {
    for (size_t i = 0; i < whole.columns.size(); ++i) {
      if (whole.columns[i].need != need) continue;
      order.push_back(i);
      shown.columns.push_back(whole.columns[i]);
    }
  }
  shown.row = [whole, order](size_t row) {
    const std::vector<Cell> all = whole.row(row);
    std::vector<Cell> cells;
    std::ranges::transform(order, std::back_inserter(cells), [&](size_t i) { return all[i]; });
    return cells;
  };
  return Report(detail::ReportState{std::move(shown), state_});
}

WriteOptions::Dialect dialect_named(std::string_view name) {
  using Dialect = WriteOptions::Dialect;
  return std::array{Dialect::excel,
                    Dialect::excel_eu}[choice_option(name, "--csv-dialect", {"excel", "excel-eu"})];
}

bool Report::has(Format format) const {
  return has_writer(format) && (format <= Format::xlsx || state_->forms.contains(format));
}

void Report::write(std::ostream& out, Format format, const WriteOptions& options) const {
  require_writer(format);
  if (const auto own = state_->forms.find(format); own != state_->forms.end()) return own->second(out);
  const Table& table = state_->table;
  switch (format) {
    case Format::csv:
      return write_csv(table, out,
                       std::array{CsvDialect::plain, CsvDialect::excel,
                                  CsvDialect::excel_eu}[static_cast<size_t>(options.dialect)]);
    case Format::json: return write_json(table, out);
    case Format::markdown: return write_markdown(table, out);
    case Format::text: return write_text(state_->readable ? state_->readable() : table, out, options.width);
    case Format::xlsx:
      if constexpr (kWritesWorkbooks) write_workbook(table, out);
      return;
    case Format::html:
    case Format::svg: break;
  }
  throw InputError(
      fmt::format("this result has no {} form; use .csv", kExtensions[static_cast<size_t>(format)]));
}

void Report::save(const std::string& path, const WriteOptions& options) const {
  const Format format = required_format_of(path);
  OutputFile file(path);
  write(file.stream(), format, options);
  file.finish();
  file.commit();
}

}  // namespace topofront::api
