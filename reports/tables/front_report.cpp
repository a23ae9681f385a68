#include "reports/tables/front_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"

namespace topofront {
namespace {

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
