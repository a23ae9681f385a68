#include "reports/tables/workbook.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "engine/base/cleanup.hpp"
#include "engine/base/text.hpp"
#include "reports/embedded.hpp"

namespace topofront {
namespace {

constexpr size_t kMostCharts = 12;

void check(lxw_error status) {
  if (status != LXW_NO_ERROR)
    throw RunError(
        fmt::format("cannot write the workbook: {}; check the free space in TMPDIR", lxw_strerror(status)));
}

/// libxlsxwriter writes only to a named file, so this goes through a temporary one.
class Workbook {
 public:
  Workbook() : folder_(std::filesystem::temp_directory_path()), path_(folder_ + "/topofront-XXXXXX") {
    const auto until_listed = Cleanup::hold();
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) check(LXW_ERROR_CREATING_TMPFILE);
    close(descriptor);
    lxw_workbook_options options{
        .constant_memory = LXW_TRUE, .tmpdir = folder_.data(), .use_zip64 = LXW_FALSE};
    book_ = workbook_new_opt(path_.c_str(), &options);
    if (book_ == nullptr) check(LXW_ERROR_MEMORY_MALLOC_FAILED);
    lxw_doc_properties properties{};
    properties.created = 946'684'800;  // any fixed time, so that the same input gives the same bytes
    workbook_set_properties(book_, &properties);
    header_ = workbook_add_format(book_);
    format_set_bold(header_);
    format_set_bg_color(header_, 0xDDEBF7);
    format_set_bottom(header_, LXW_BORDER_THIN);
    format_set_align(long_number_ = format("@"), LXW_ALIGN_RIGHT);
    text_ = format("@");
    whole_ = format("#,##0");
    large_ = format("#,##0.00");
    fraction_ = format("0.0000");
    small_ = format("0.000E+00");
  }
  ~Workbook() {
    if (book_ != nullptr) lxw_workbook_free(book_);
    unlink(path_.c_str());
  }
  Workbook(const Workbook&) = delete;
  Workbook& operator=(const Workbook&) = delete;

  void add_table(const std::string& name, const Table& table, size_t sheet_rows) {
    for (size_t first = 0; first == 0 || first < table.rows; first += sheet_rows) {
      lxw_worksheet* sheet =
          add_sheet(first == 0 ? name : fmt::format("{} {}", name, first / sheet_rows + 1));
      const size_t rows = std::min(sheet_rows, table.rows - first);
      std::vector<size_t> widths;
      for (const Column& column : table.columns) {
        check(worksheet_write_string(sheet, 0, static_cast<lxw_col_t>(widths.size()),
                                     cell_text(column.name).c_str(), header_));
        widths.push_back(column.name.size() + 4);  // and the filter's button
      }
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

  /// The front by family, which a series needs in one piece, and beside it a chart for each scenario.
  void add_charts(const FrontReport& report) {
    const FrontPoints points(report);
    lxw_worksheet* sheet = add_sheet("Chart");
    worksheet_set_column(sheet, 0, 0, 46, nullptr);
    worksheet_set_column(sheet, 1, 2, 16, nullptr);
    const std::array<std::string, 3> names = {"design", points.x, points.y};
    for (size_t i = 0; i < names.size(); ++i)
      check(worksheet_write_string(sheet, 0, static_cast<lxw_col_t>(i), names[i].c_str(), header_));
    lxw_row_t row = 1;
    for (size_t i = 0; i < std::min(points.scenarios.size(), kMostCharts); ++i) {
      const auto& [scenario, dots] = points.scenarios[i];
      lxw_chart* chart = nullptr;
      for (size_t family = 0; family < points.families.size(); ++family) {
        const lxw_row_t first = row;
        for (const FrontPoints::Dot& dot : dots) {
          if (!dot.on_front || dot.family != family || row > kSheetRows) continue;
          put(sheet, row, 0, {dot.design});
          put(sheet, row, 1, {fmt::format("{}", dot.at.x), true});
          put(sheet, row++, 2, {fmt::format("{}", dot.at.y), true});
        }
        if (row == first) continue;
        if (chart == nullptr) chart = workbook_add_chart(book_, LXW_CHART_SCATTER);
        add_series(chart, points.families[family], family, first, row - 1);
      }
      if (chart == nullptr) continue;
      chart_title_set_name(
          chart,
          chart_text(scenario.empty() ? report.heading()
                                      : scenario + (report.front.is_incomplete() ? " (incomplete)" : ""))
              .c_str());
      chart_axis_set_name(chart->x_axis, axis_label(points.x).c_str());
      chart_axis_set_name(chart->y_axis, axis_label(points.y).c_str());
      for (lxw_chart_axis* axis : {chart->x_axis, chart->y_axis}) chart_axis_set_num_format(axis, "General");
      lxw_chart_options size{.x_scale = 1.8, .y_scale = 1.8};
      check(worksheet_insert_chart_opt(sheet, static_cast<lxw_row_t>(1 + 28 * i), 4, chart, &size));
    }
  }

  void finish(std::ostream& out) {
    check(workbook_close(std::exchange(book_, nullptr)));
    out << std::ifstream(path_, std::ios::binary).rdbuf();
  }

 private:
  /// libxlsxwriter escapes a control character in a cell, but not these, which XML cannot hold either.
  static std::string cell_text(const std::string& text) {
    if (text.find("_x") == std::string::npos && text.find('\xEF') == std::string::npos) return text;
    std::string safe;
    for (size_t at = 0; at < text.size(); ++at) {
      const bool seems_escape = text.compare(at, 2, "_x") == 0 && at + 6 < text.size() && text[at + 6] == '_';
      safe += seems_escape ? "_x005F_" : text.substr(at, 1);
    }
    return replace_all(replace_all(safe, "\uFFFE", "_xFFFE_"), "\uFFFF", "_xFFFF_");
  }

  /// A chart has no escapes, and takes a name that starts with = for a formula.
  static std::string chart_text(const std::string& text) {
    std::string safe = without_noncharacters(text);
    std::ranges::replace_if(
        safe, [](unsigned char c) { return c < 0x20; }, ' ');
    return safe.starts_with('=') ? fmt::format(" {}", safe) : safe;
  }

  static void add_series(lxw_chart* chart, const std::string& name, size_t style, lxw_row_t first,
                         lxw_row_t last) {
    constexpr std::array<std::uint8_t, 5> kMarkers = {LXW_CHART_MARKER_CIRCLE, LXW_CHART_MARKER_SQUARE,
                                                      LXW_CHART_MARKER_TRIANGLE, LXW_CHART_MARKER_DIAMOND,
                                                      LXW_CHART_MARKER_X};
    lxw_chart_series* series = chart_add_series(chart, nullptr, nullptr);
    chart_series_set_categories(series, "Chart", first, 1, last, 1);
    chart_series_set_values(series, "Chart", first, 2, last, 2);
    chart_series_set_name(series, chart_text(name).c_str());
    chart_series_set_marker_type(series, kMarkers[style % kMarkers.size()]);
    chart_series_set_marker_size(series, 8);
    const auto rgb =
        static_cast<lxw_color_t>(std::stoul(std::string(series_colour(style).substr(1)), nullptr, 16));
    lxw_chart_fill fill{.color = rgb == 0 ? lxw_color_t{LXW_COLOR_BLACK} : rgb};
    lxw_chart_line edge{.color = fill.color};
    chart_series_set_marker_fill(series, &fill);
    chart_series_set_marker_line(series, &edge);
  }

  lxw_format* format(const char* code) {
    lxw_format* made = workbook_add_format(book_);
    format_set_num_format(made, code);
    return made;
  }

  lxw_worksheet* add_sheet(const std::string& name) {
    lxw_worksheet* sheet = workbook_add_worksheet(book_, name.c_str());
    if (sheet == nullptr) check(LXW_ERROR_CREATING_TMPFILE);
    return sheet;
  }

  /// Returns about how wide the cell shows.
  size_t put(lxw_worksheet* sheet, size_t row, size_t column, const Cell& cell) {
    if (cell.text.empty()) return 0;
    const auto r = static_cast<lxw_row_t>(row);
    const auto c = static_cast<lxw_col_t>(column);
    if (!cell.is_number || !cell.fits_spreadsheet()) {
      check(worksheet_write_string(sheet, r, c, cell_text(cell.text).c_str(),
                                   cell.is_number ? long_number_ : text_));
      return cell.text.size();
    }
    const double value = cell.as_double().value();
    const bool is_whole = value == std::floor(value);
    check(worksheet_write_number(
        sheet, r, c, value,
        is_whole ? whole_ : (value >= 1000 ? large_ : (value >= 0.001 ? fraction_ : small_))));
    return is_whole ? cell.text.size() * 4 / 3
                    : std::max<size_t>(9, fmt::formatted_size("{:.2f}", value) * 4 / 3);
  }

  std::string folder_;
  std::string path_;
  Cleanup on_signal_{[this] { unlink(path_.c_str()); }};
  lxw_workbook* book_ = nullptr;
  lxw_format* header_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_format* long_number_ = nullptr;
  lxw_format* whole_ = nullptr;
  lxw_format* large_ = nullptr;
  lxw_format* fraction_ = nullptr;
  lxw_format* small_ = nullptr;
};

Table about_table(const FrontReport& report) {
  std::vector<std::vector<Cell>> rows = {{{"version"}, {fmt::format("topofront {}", program_version())}, {}}};
  if (report.front.is_incomplete()) rows.push_back({{kIncompleteColumn}, {kIncompleteCaveat}, {}});
  for (const auto& [item, text] : report.about) rows.push_back({{item}, {text}, {}});
  for (const Column& column : report.all().columns) {
    const auto [meaning, unit] = column_help(column.name);
    rows.push_back({{fmt::format("column {}", column.name)}, {meaning}, {unit}});
  }
  return Table::of({{"item"}, {"meaning"}, {"unit"}}, std::move(rows));
}

}  // namespace

void write_workbook(const Table& table, std::ostream& out, size_t sheet_rows) {
  Workbook book;
  book.add_table("Results", table, sheet_rows);
  book.finish(out);
}

void write_front_workbook(const FrontReport& report, std::ostream& out) {
  Workbook book;
  book.add_table("Front", report.front, kSheetRows);
  book.add_charts(report);
  if (report.feasible) book.add_table("Feasible", *report.feasible, kSheetRows);
  book.add_table("About", about_table(report), kSheetRows);
  book.finish(out);
}

}  // namespace topofront
