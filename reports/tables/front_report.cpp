#include "reports/tables/front_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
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
  const std::string text = without_text_mark(saved);
  const Metric* metric = find_metric(column);
  if (text.empty() || (metric == nullptr && column != "on_front" && column != kIncompleteColumn))
    return {text, column.starts_with("param_") && is_json_number(text) && parse_integer(text)};
  // A report has no thousands marks, so in a fraction a lone comma or point is the decimal one.
  const std::string plain =
      metric != nullptr && !metric->is_count && table.separator != ',' ? replace_all(text, ",", ".") : text;
  const bool is_plain =
      is_json_number(plain) && (parse_integer(plain) || (metric != nullptr && !metric->is_count));
  return is_plain ? Cell{plain, true} : Cell::of(table.number(text, column));
}

/// The candidates' places in the table, those with two or more values first.
std::pair<size_t, size_t> choose_axes(const FrontReport& report) {
  const Table& table = report.all();
  std::vector<size_t> columns;
  std::vector<std::string> names = report.objectives;
  names.insert(names.end(), {"cost", "nodes", "mean_path", "links", "endpoints", "degree", "diameter"});
  for (const Metric& metric : all_metrics()) names.emplace_back(metric.name);
  for (const std::string& name : names) {
    if (const auto column = table.column(name);
        column && std::find(columns.begin(), columns.end(), *column) == columns.end())
      columns.push_back(*column);
  }
  std::map<size_t, std::set<std::string>> values;
  for (size_t row = 0; row < table.rows; row += table.rows / 500 + 1) {
    const std::vector<Cell> cells = table.row(row);
    for (const size_t column : columns) values[column].insert(cells[column].text);
  }
  std::stable_partition(columns.begin(), columns.end(),
                        [&](size_t column) { return values[column].size() > 1; });
  // A count against a quality says more than two counts, which rise together.
  const auto quality = std::find_if(columns.begin() + 1, columns.end(), [&](size_t column) {
    const std::string& name = table.columns[column].name;
    return !metric_named(name).is_count &&
           std::find(report.objectives.begin(), report.objectives.end(), name) != report.objectives.end();
  });
  return {columns[0], quality == columns.end() ? columns[1] : *quality};
}

}  // namespace

FrontReport parse_report(const TextFile& file) {
  if (trim(file.text).starts_with('['))
    throw InputError({file.name}, "this looks like JSON or TOML; give a report that search wrote as CSV");
  const InputTable saved = read_table(
      file,
      [](const std::string& name) {
        return name == "design" || name == "family" || find_metric(name) != nullptr;
      },
      "design,family,nodes,links");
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
    if (on_front && cells[*on_front].text != "1") continue;
    front.push_back(cells);
    if (on_front) front.back().erase(front.back().begin() + static_cast<Count>(*on_front));
  }
  FrontReport report{to_utf8(std::filesystem::path(file.name).filename()), {}};
  if (on_front) {
    report.feasible = Table::of(columns, std::move(all));
    columns.erase(columns.begin() + static_cast<Count>(*on_front));
  }
  report.front = Table::of(columns, std::move(front));
  report.about = {{"source", report.title}};
  return report;
}

std::pair<std::string, std::string> column_help(const std::string& name) {
  if (const Metric* metric = find_metric(name)) return {std::string(metric->help), std::string(metric->unit)};
  if (name.starts_with("param_"))
    return {name == "param_p" ? "endpoints per hosting node"
                              : fmt::format("the design's parameter {}", name.substr(6)),
            ""};
  const std::map<std::string, std::string> others = {
      {"scenario", "the row of the scenario table"},
      {"design", "its name, which any topofront command takes"},
      {"family", "its topology family"},
      {"estimated", "the metrics in this row that are not exact"},
      {kIncompleteColumn, "1 if a time limit stopped the search, so that better designs may exist"},
      {"on_front", "1 if no feasible design dominates it"}};
  return {others.contains(name) ? others.at(name) : "", ""};
}

std::string axis_label(const std::string& name) {
  const std::string unit = column_help(name).second;
  return unit.empty() || unit == name || unit == "ratio" ? name : fmt::format("{} ({})", name, unit);
}

FrontPoints::FrontPoints(const FrontReport& report) {
  const Table& table = report.all();
  const auto [x_column, y_column] = choose_axes(report);
  x = table.columns[x_column].name;
  y = table.columns[y_column].name;
  const auto scenario_column = table.column("scenario");
  const auto front_column = table.column("on_front");
  const size_t family_column = table.column("family").value();
  const size_t design_column = table.column("design").value();
  std::map<std::string, Count> front_counts;
  for (size_t row = 0; row < table.rows; ++row) {
    const std::vector<Cell> cells = table.row(row);
    front_counts[cells[family_column].text] += !front_column || cells[*front_column].text == "1" ? 1 : 0;
  }
  for (const auto& entry : front_counts) families.push_back(entry.first);
  std::stable_sort(families.begin(), families.end(), [&](const std::string& a, const std::string& b) {
    return front_counts[a] > front_counts[b];
  });

  std::map<std::string, size_t> places;
  for (size_t row = 0; row < table.rows; ++row) {
    const std::vector<Cell> cells = table.row(row);
    const std::string scenario = scenario_column ? cells[*scenario_column].text : "";
    if (places.emplace(scenario, scenarios.size()).second)
      scenarios.emplace_back(scenario, std::vector<Dot>());
    const auto across = cells[x_column].as_double();
    const auto up = cells[y_column].as_double();
    if (!across || !up) continue;
    const size_t family =
        std::find(families.begin(), families.end(), cells[family_column].text) - families.begin();
    scenarios[places[scenario]].second.push_back({cells[design_column].text,
                                                  family,
                                                  {*across, *up},
                                                  !front_column || cells[*front_column].text == "1"});
  }
}

}  // namespace topofront
