#include "reports/tables/fault_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace topofront {
namespace {

Cell real_cell(double value) {
  return std::isfinite(value) ? Cell{fmt::format("{:.12g}", value), true} : Cell{};
}

/// The mean, the sample's standard deviation, the least and the most.
void add_spread(std::vector<Cell>& cells, const std::vector<Rational>& values) {
  if (values.empty()) return cells.resize(cells.size() + 4);
  const auto count = static_cast<double>(values.size());
  const double first = values[0].to_double();
  double shift = 0;
  for (const Rational& value : values) shift += (value.to_double() - first) / count;
  double squares = 0;
  for (const Rational& value : values) squares += std::pow(value.to_double() - first - shift, 2);
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  cells.insert(cells.end(),
               {real_cell(first + shift), count > 1 ? real_cell(std::sqrt(squares / (count - 1))) : Cell{},
                Cell::of(*least), Cell::of(*most)});
}

/// The share of trials, and Wilson's 95% interval around it.
void add_chance(std::vector<Cell>& cells, Count successes, Count trials) {
  constexpr double kZSquared = 3.841458820694124;
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(successes);
  const double centre = (k + kZSquared / 2) / (n + kZSquared);
  const double reach = std::sqrt(kZSquared * (k * (n - k) / n + kZSquared / 4)) / (n + kZSquared);
  cells.insert(cells.end(),
               {Cell::of(Rational(successes, trials)), real_cell(successes == 0 ? 0 : centre - reach),
                real_cell(successes == trials ? 1 : centre + reach)});
}

void add_metrics(std::vector<Cell>& cells, std::span<const Metric* const> metrics,
                 const std::vector<std::vector<Value>>& values) {
  if (metrics.empty()) return;
  std::vector<std::string_view> estimated;
  for (size_t i = 0; i < metrics.size(); ++i) {
    std::vector<Rational> numbers;
    for (const Value& value : values[i]) numbers.push_back(value.number.value());
    add_spread(cells, numbers);
    if (std::ranges::any_of(values[i], &Value::estimated)) estimated.push_back(metrics[i]->name);
  }
  cells.insert(cells.end(), {Cell::of(values[0].size()), {fmt::format("{}", fmt::join(estimated, " "))}});
}

}  // namespace

Table fault_table(const std::vector<FaultCurve>& curves, Count trials,
                  std::span<const Metric* const> metrics) {
  std::vector<std::vector<Cell>> rows;
  for (const auto& [design, steps, values] : curves) {
    for (size_t i = 0; i < steps.size(); ++i) {
      const FaultStep& step = steps[i];
      std::vector<Cell>& cells = rows.emplace_back(
          std::vector<Cell>{{design}, Cell::of(step.share), Cell::of(step.failed), Cell::of(trials)});
      add_chance(cells, std::ssize(step.connected), trials);
      std::vector<Rational> diameters;
      std::vector<Rational> means;
      for (const Paths& paths : step.connected) {
        diameters.emplace_back(paths.diameter);
        means.push_back(paths.mean);
      }
      add_spread(cells, diameters);
      add_spread(cells, means);
      add_metrics(cells, metrics, values[i]);
    }
  }
  std::vector<Column> columns = {{"design"},
                                 {"share"},
                                 {"failed", Column::Need::useful},
                                 {"trials", Column::Need::minor},
                                 {"connected"},
                                 {"connected_low", Column::Need::minor},
                                 {"connected_high", Column::Need::minor},
                                 {"diameter"},
                                 {"diameter_sd", Column::Need::useful},
                                 {"diameter_min", Column::Need::minor},
                                 {"diameter_max", Column::Need::useful},
                                 {"mean_path"},
                                 {"mean_path_sd", Column::Need::useful},
                                 {"mean_path_min", Column::Need::minor},
                                 {"mean_path_max", Column::Need::minor}};
  for (const Metric* metric : metrics) {
    columns.push_back({std::string(metric->name)});
    for (const char* suffix : {"sd", "min", "max"})
      columns.push_back({fmt::format("{}_{}", metric->name, suffix),
                         suffix == std::string_view("min") ? Column::Need::useful : Column::Need::minor});
  }
  if (!metrics.empty())
    columns.insert(columns.end(), {{"measured_trials", Column::Need::minor}, {"estimated"}});
  return Table::of(std::move(columns), std::move(rows));
}

}  // namespace topofront
