#include "reports/tables/readable_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace topofront {
namespace {

std::string standing_mark(const DesignCells& cells, bool marks_front) {
  if (cells.is_set("is_baseline")) return " (baseline)";
  if (!cells["misses"].text.empty()) return " (misses)";
  return marks_front && cells.is_set("on_front") ? " (front)" : "";
}

std::string compared_figure(const DesignCells& cells, const Metric& metric, const Vocabulary& words) {
  const std::optional<double> change = cells[fmt::format("{}{}", metric.name, kVsBaseline)].as_double();
  std::string figure = cells.figure(metric, words);
  if (!change || cells.is_set("is_baseline")) return figure;
  return fmt::format("{} ({}{})", figure, *change < 0 ? "-" : "+", percent(*change));
}

}  // namespace

Table readable_table(const Table& designs, const std::vector<Asked>& asked) {
  std::vector<const Metric*> leading;
  std::map<std::string, Vocabulary> vocabularies;
  Vocabulary shared{.has_one_endpoint_per_server = true};
  for (const Asked& one : asked) {
    for (const Objective& objective : one.objectives) leading.push_back(objective.metric);
    vocabularies[one.scenario] = one.words;
    shared.has_one_endpoint_per_server &= one.words.has_one_endpoint_per_server;
  }
  const size_t objectives = leading.size();
  for (const Asked& one : asked) leading.insert(leading.end(), one.leading.begin(), one.leading.end());
  const std::vector<const Metric*> metrics = reading_order(designs, leading);

  Table table{{{"scenario"}, {.name = "design", .may_take_line = true}}, designs.rows};
  for (const Metric* metric : metrics) {
    const size_t place = std::ranges::find(leading, metric) - leading.begin();
    const bool is_useful = place < leading.size() || metric->prominence == Prominence::essential;
    table.columns.push_back({std::string(metric->name),
                             place < objectives ? Column::Need::essential
                                                : (is_useful ? Column::Need::useful : Column::Need::minor),
                             shared.label(*metric), true});
  }
  table.columns.insert(table.columns.end(),
                       {{"misses", Column::Need::minor}, {"dominated_by", Column::Need::minor, "beaten by"}});
  if (!designs.column("scenario")) table.columns[0].need = Column::Need::hidden;
  if (designs.is_incomplete()) table.columns.push_back({kIncompleteColumn, Column::Need::hidden});

  bool marks_front = false;
  for (size_t row = 0; row < designs.rows && !marks_front && designs.column("on_front"); ++row) {
    const DesignCells cells(designs, row);
    marks_front = !cells.is_set("on_front") && !cells.is_set("is_baseline");
  }
  table.row = [=, width = table.columns.size()](size_t row) {
    const DesignCells cells(designs, row);
    const Vocabulary& words = vocabularies.at(cells["scenario"].text);
    std::vector<Cell> texts = {cells["scenario"], {cells["design"].text + standing_mark(cells, marks_front)}};
    for (const Metric* metric : metrics) texts.push_back({compared_figure(cells, *metric, words)});
    texts.insert(texts.end(), {cells["misses"], cells["dominated_by"]});
    texts.resize(width);
    return texts;
  };
  return table;
}

}  // namespace topofront
