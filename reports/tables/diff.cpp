#include "reports/tables/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "reports/tables/front_report.hpp"

namespace topofront {
namespace {

using DesignKey = std::pair<std::string, std::string>;  // the scenario and the design

/// A baseline that is not on the front is left out.
std::vector<std::pair<DesignKey, size_t>> front_rows(const Table& table) {
  std::vector<std::pair<DesignKey, size_t>> rows;
  for (size_t row = 0; row < table.rows; ++row) {
    const DesignCells cells(table, row);
    if (cells["on_front"].text != "0") rows.push_back({{cells["scenario"].text, cells["design"].text}, row});
  }
  return rows;
}

/// The columns that give the numbers of a design that entered or left.
std::vector<Column> number_columns(const Table& before, const Table& after) {
  std::vector<Column> columns;
  std::vector<const Metric*> leading = {&buildable_test()};
  for (const Metric& metric : all_metrics()) {
    if (after.column(fmt::format("{}{}", metric.name, kVsBaseline))) leading.push_back(&metric);
  }
  for (const Metric* metric : reading_order(after.rows > 0 ? after : before, leading)) {
    const bool is_main =
        metric->prominence == Prominence::essential || std::ranges::count(leading, metric) > 0;
    columns.push_back(
        {std::string(metric->name),
         is_main ? Column::Need::useful
                 : (metric->prominence == Prominence::minor ? Column::Need::hidden : Column::Need::minor)});
  }
  columns.push_back({"estimated", Column::Need::useful});
  return columns;
}

/// A spreadsheet makes 0 of what is too small for a double, and so does this.
Rational exact_value(const Cell& cell) { return Rational::parse(cell.text).value_or(0); }

bool is_rounding_of(const Rational& rounded, const Rational& full) {
  for (int digits = 6; digits < 12; ++digits) {
    if (Rational::parse(full.str(digits)) == rounded) return true;
  }
  return false;
}

bool has_moved(const Metric& metric, const Cell& before, const Cell& after,
               const std::optional<Rational>& tolerance) {
  if (before.text.empty() || after.text.empty()) return before.text != after.text;
  const Rational old = exact_value(before);
  const Rational now = exact_value(after);
  if (!tolerance)
    return old != now && (metric.is_count || !(is_rounding_of(old, now) || is_rounding_of(now, old)));
  return std::max(now - old, old - now) > *tolerance * std::max(old, -old);
}

}  // namespace

Table diff_fronts(const Table& before, const Table& after, const std::optional<Rational>& tolerance) {
  const auto old_order = front_rows(before);
  const auto new_order = front_rows(after);
  const std::map<DesignKey, size_t> old_rows(old_order.begin(), old_order.end());
  const std::map<DesignKey, size_t> new_rows(new_order.begin(), new_order.end());
  std::vector<Column> columns = {{"scenario"}, {"change"}, {"design"},         {"metric"},
                                 {"old"},      {"new"},    {"relative_change"}};
  const size_t first_number = columns.size();
  std::ranges::move(number_columns(before, after), std::back_inserter(columns));
  std::vector<std::vector<Cell>> changes;
  const auto add = [&](const DesignKey& key, const char* change) -> std::vector<Cell>& {
    changes.push_back({{key.first}, {change}, {key.second}});
    changes.back().resize(columns.size());
    return changes.back();
  };
  const auto add_whole = [&](const DesignKey& key, const char* change, const DesignCells& design) {
    std::vector<Cell>& cells = add(key, change);
    for (size_t i = first_number; i < columns.size(); ++i) cells[i] = design[columns[i].name];
  };
  for (const auto& [key, row] : old_order) {
    if (!new_rows.contains(key)) add_whole(key, "left", {before, row});
  }
  for (const auto& [key, row] : new_order) {
    const DesignCells now(after, row);
    if (!old_rows.contains(key)) {
      add_whole(key, "entered", now);
      continue;
    }
    const DesignCells old(before, old_rows.at(key));
    for (const Metric& metric : all_metrics()) {
      const Cell& from = old[metric.name];
      const Cell& to = now[metric.name];
      if (!before.column(metric.name) || !after.column(metric.name) ||
          !has_moved(metric, from, to, tolerance))
        continue;
      std::vector<Cell>& cells = add(key, "moved");
      cells[3] = {std::string(metric.name)};
      cells[4] = from;
      cells[5] = to;
      if (exact_value(from) != 0 && !to.text.empty())
        cells[6] = {(exact_value(to) / exact_value(from) - 1).str(4), true};
    }
  }
  std::stable_sort(changes.begin(), changes.end(), [](const auto& a, const auto& b) {
    return std::tie(a[0].text, a[1].text) < std::tie(b[0].text, b[1].text);
  });
  return Table::of(std::move(columns), std::move(changes));
}

}  // namespace topofront
