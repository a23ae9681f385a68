#include "reports/tables/saved_report.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/io/input_file.hpp"
#include "engine/io/json_table.hpp"
#include "engine/io/table_reader.hpp"

namespace topofront {
namespace {

constexpr Count kReportFormat = 1;

bool is_json_number(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find('e'));
  const std::string_view exponent = text.substr(std::min(digits.size() + 1, text.size()));
  return !digits.empty() && digits.find_first_not_of("0123456789.") == std::string_view::npos &&
         std::count(digits.begin(), digits.end(), '.') <= 1 && digits.front() != '.' &&
         digits.back() != '.' && (digits.size() == 1 || digits[0] != '0' || digits[1] == '.') &&
         (digits.size() == text.size() || parse_integer(exponent));
}

Cell saved_cell(const InputTable& table, const std::string& column, const std::string& saved) {
  std::string text = without_text_mark(saved);
  // pandas writes 2 as 2.0 in a column that has an empty cell.
  if (column.starts_with("param_") && (text.ends_with(".0") || text.ends_with(",0")) &&
      parse_integer(text.substr(0, text.size() - 2)))
    text.resize(text.size() - 2);
  const Metric* metric = find_metric(column);
  if (column.ends_with(kVsBaseline) && !text.empty()) {
    const std::string share = table.separator != ',' ? replace_all(text, ",", ".") : text;
    return is_json_number(share.substr(share[0] == '-' ? 1 : 0)) && !share.ends_with(".0")
               ? Cell{share, true}
               : Cell::of(table.number(text, column));
  }
  if (text.empty() ||
      (metric == nullptr && !is_one_of(column, {"on_front", "is_baseline", kIncompleteColumn})))
    return {text, column.starts_with("param_") && is_json_number(text) && parse_integer(text)};
  // A report has no thousands marks, so in a fraction a lone comma or point is the decimal one.
  const std::string plain =
      metric != nullptr && !metric->is_count && table.separator != ',' ? replace_all(text, ",", ".") : text;
  const bool is_plain =
      is_json_number(plain) && (parse_integer(plain) || (metric != nullptr && !metric->is_count));
  return is_plain && !plain.ends_with(".0") ? Cell{plain, true} : Cell::of(table.number(text, column));
}

bool is_report_column(const std::string& name) {
  return name == "design" || name == "family" || find_metric(name) != nullptr;
}

/// As far as the columns tell: those that are compared with a baseline were objectives.
std::vector<Asked> asked_of(const Table& table) {
  std::vector<Asked> asked;
  std::map<std::string, size_t> places;
  for (size_t row = 0; row < table.rows; ++row) {
    const DesignCells cells(table, row);
    if (!places.try_emplace(cells["scenario"].text, asked.size()).second) continue;
    Asked& own = asked.emplace_back(Asked{cells["scenario"].text});
    for (const Metric& metric : all_metrics()) {
      if (&metric == &buildable_test() && cells.number(metric)) {
        own.leading.insert(own.leading.begin(), &metric);
      } else if (!cells[fmt::format("{}{}", metric.name, kVsBaseline)].text.empty()) {
        own.leading.push_back(&metric);
      }
    }
  }
  if (asked.empty()) asked.emplace_back();
  return asked;
}

TextFile json_report_as_csv(const TextFile& file) {
  TextFile csv = json_as_csv(file);
  // A front without designs has no columns, but for the mark that it is incomplete.
  if (const std::string header = csv.text.substr(0, csv.text.find('\n'));
      header.empty() || header == kIncompleteColumn)
    csv.text = fmt::format("design,family,nodes,links,{}\n", header);
  return csv;
}

}  // namespace

SavedReport parse_report(const TextFile& file) {
  const InputTable saved =
      is_json(file) ? read_table(json_report_as_csv(file), is_report_column, "design,family,nodes,links")
                    : read_table(file, is_report_column, "design,family,nodes,links");
  std::vector<Column> columns;
  for (const std::string& name : saved.header.cells)
    columns.push_back({name.starts_with("param_") ? name : identifier(name)});
  const Count metrics = std::count_if(columns.begin(), columns.end(), [](const Column& column) {
    return find_metric(column.name) != nullptr;
  });
  if (!saved.column("design") || !saved.column("family") || metrics < 2) {
    throw InputError(saved.header.where,
                     "a report needs the columns design and family, and at least two metrics; give a file "
                     "that search wrote");
  }
  const auto on_front = saved.column("on_front");
  const auto is_baseline = saved.column("is_baseline");
  std::vector<std::vector<Cell>> all;
  std::vector<std::vector<Cell>> front;
  for (const InputRow& row : saved.rows) {
    std::vector<Cell>& cells = all.emplace_back();
    located(row.where, [&] {
      if (const auto version = saved.column("format_version");
          version && saved.count(row.cells[*version], "format_version", kMaxNodes) > kReportFormat) {
        throw InputError("this report is from a newer topofront; upgrade to read it");
      }
      if (row.cells[*saved.column("family")].empty())
        throw InputError("this row has no family, so it is no design; remove it");
      for (size_t i = 0; i < columns.size(); ++i)
        cells.push_back(saved_cell(saved, columns[i].name, row.cells[i]));
    });
    if (on_front && cells[*on_front].text != "1" && !(is_baseline && cells[*is_baseline].text == "1"))
      continue;
    front.push_back(cells);
    if (on_front && !is_baseline) front.back().erase(front.back().begin() + static_cast<Count>(*on_front));
  }
  FrontReport report;
  if (on_front && (!is_baseline || all.size() > front.size() || saved.column("misses")))
    (saved.column("misses") ? report.by_family : report.feasible) = Table::of(columns, std::move(all));
  if (on_front && !is_baseline) columns.erase(columns.begin() + static_cast<Count>(*on_front));
  report.front = Table::of(columns, std::move(front));
  report.asked = asked_of(report.all());
  return {std::move(report), saved.notes};
}

SavedReport read_saved_report(const std::string& source, Count max_bytes) {
  constexpr std::array<std::string_view, 2> kOwnSheets = {"Feasible", "Front"};
  const InputSource input = InputSource::parse(source);
  input.options.allow_only({"sheet"}, input.path, "a report");
  const auto has_header = [](const TextFile& sheet) {
    return find_header(sheet, is_report_column, 4).has_value();
  };
  SavedReport saved = parse_report(read_input(input, max_bytes, {has_header, kOwnSheets}));
  saved.report.title = to_utf8(std::filesystem::path(input.path).filename());
  saved.report.about = {{"source", saved.report.title}};
  return saved;
}

}  // namespace topofront
