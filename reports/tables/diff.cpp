#include "reports/tables/diff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "search/metrics/metric_table.hpp"

namespace topofront {
namespace {

using DesignKey = std::pair<std::string, std::string>;  // the scenario and the design

DesignKey key_of(const Table& table, const std::vector<Cell>& cells) {
  const auto scenario = table.column("scenario");
  return {scenario ? cells[*scenario].text : "", cells[table.column("design").value()].text};
}

std::map<DesignKey, size_t> rows_by_key(const Table& table) {
  std::map<DesignKey, size_t> rows;
  for (size_t row = 0; row < table.rows; ++row) rows.emplace(key_of(table, table.row(row)), row);
  return rows;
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
  const auto old_rows = rows_by_key(before);
  const auto new_rows = rows_by_key(after);
  std::vector<std::vector<Cell>> changes;
  const auto add = [&](const DesignKey& key, const char* change) -> std::vector<Cell>& {
    return changes.emplace_back(std::vector<Cell>{{key.first}, {change}, {key.second}, {}, {}, {}, {}});
  };
  for (size_t row = 0; row < before.rows; ++row) {
    if (const DesignKey key = key_of(before, before.row(row)); !new_rows.contains(key)) add(key, "left");
  }
  for (size_t row = 0; row < after.rows; ++row) {
    const std::vector<Cell> now = after.row(row);
    const DesignKey key = key_of(after, now);
    if (!old_rows.contains(key)) {
      add(key, "entered");
      continue;
    }
    const std::vector<Cell> old = before.row(old_rows.at(key));
    for (const Metric& metric : all_metrics()) {
      const auto from = before.column(metric.name);
      const auto to = after.column(metric.name);
      if (!from || !to || !has_moved(metric, old[*from], now[*to], tolerance)) continue;
      std::vector<Cell>& cells = add(key, "moved");
      cells[3] = {std::string(metric.name)};
      cells[4] = old[*from];
      cells[5] = now[*to];
      if (exact_value(old[*from]) != 0 && !now[*to].text.empty())
        cells[6] = {(exact_value(now[*to]) / exact_value(old[*from]) - 1).str(4), true};
    }
  }
  std::stable_sort(changes.begin(), changes.end(), [](const auto& a, const auto& b) {
    return std::tie(a[0].text, a[1].text) < std::tie(b[0].text, b[1].text);
  });
  return Table::of({{"scenario"}, {"change"}, {"design"}, {"metric"}, {"old"}, {"new"}, {"relative_change"}},
                   std::move(changes));
}

}  // namespace topofront
