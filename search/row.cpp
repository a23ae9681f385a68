#include "search/row.hpp"

#include <algorithm>

namespace topofront {
namespace {

std::vector<const Point*> points_of(const std::vector<Row>& rows) {
  std::vector<const Point*> points;
  points.reserve(rows.size());
  for (const Row& row : rows) points.push_back(&row.point);
  return points;
}

}  // namespace

void keep_open_doubts(std::vector<Doubt>& doubts, const std::vector<Row>& rows) {
  if (doubts.empty()) return;
  const DominanceIndex index(points_of(rows));
  std::erase_if(doubts, [&](const Doubt& doubt) { return index.dominated(doubt.point); });
  std::ranges::sort(doubts, {}, &Doubt::note);
}

bool report_order(const Row& a, const Row& b) {
  const Shape& x = a.design.shape;
  const Shape& y = b.design.shape;
  if (a.nodes != b.nodes) return a.nodes < b.nodes;
  if (x.family != y.family) return x.family->name() < y.family->name();
  if (x.arguments == y.arguments)
    return std::pair(a.design.copies, a.design.p) < std::pair(b.design.copies, b.design.p);
  return x.family->implied(x.arguments) < y.family->implied(y.arguments);
}

Point scores(const Row& row, const std::vector<const Metric*>& columns,
             const std::vector<Objective>& objectives) {
  Point point;
  for (const auto& [metric, maximize] : objectives) {
    const size_t column = column_of(columns, metric);
    point.emplace_back(row.values.at(column).value_or(Value{}), maximize);
  }
  return point;
}

void mark_front(std::vector<Row>& rows) {
  const std::vector<bool> kept = on_front(points_of(rows));
  for (size_t i = 0; i < rows.size(); ++i) rows[i].on_front = kept[i];
}

void complete(Row& row, Analysis& analysis, const std::vector<const Metric*>& columns,
              bool only_always_reported) {
  const Cluster cluster(analysis, row.design.p, row.design.copies);
  row.nodes = cluster.nodes().floor();
  row.values.resize(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) {
    if (!row.values[i] && (columns[i]->always_reported || !only_always_reported))
      row.values[i] = columns[i]->evaluate(cluster);
  }
  if (only_always_reported) return;
  for (size_t i = 0; i < columns.size(); ++i) {
    Value& value = *row.values[i];
    if (!value.estimated || columns[i]->proof == nullptr) continue;
    const Bounds proved{columns[i]->proof(cluster).number, value.bounds().most};
    value.proved = std::make_shared<const Bounds>(proved);
    value.estimated = proved.least != value.number;
  }
}

void complete_at_once(Row& row, const Cluster& cluster, const std::vector<const Metric*>& columns) {
  for (size_t i = 0; i < columns.size(); ++i) {
    const Metric& metric = *columns[i];
    if (!row.values[i] && metric.always_reported &&
        (metric.stage == Stage::counts || metric.is_immediate(cluster)))
      row.values[i] = metric.evaluate(cluster);
  }
}

void widen(Row& row, const std::vector<const Metric*>& from, const std::vector<const Metric*>& to) {
  if (row.values.empty() || from == to) return;
  std::vector<std::optional<Value>> wide(to.size());
  for (size_t i = 0; i < from.size(); ++i) wide[column_of(to, from[i])] = std::move(row.values[i]);
  row.values = std::move(wide);
}

bool is_same_design(const Design& a, const Design& b) {
  const Family* family = a.shape.family;
  return family == b.shape.family && a.p == b.p && a.copies == b.copies &&
         family->listed(a.shape.arguments) == family->listed(b.shape.arguments);
}

bool is_same_row(const Row& a, const Row& b) {
  return is_same_design(a.design, b.design) && (a.design.shape == b.design.shape || a.point == b.point);
}

Row evaluate(const Design& design, const std::vector<const Metric*>& columns, const Settings& settings) {
  Analysis analysis(design.shape, settings);
  Row row{.design = design};
  complete(row, analysis, columns);
  return row;
}

}  // namespace topofront
