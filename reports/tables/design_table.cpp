#include "reports/tables/design_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/design/family_traits.hpp"
#include "reports/tables/front_report.hpp"

namespace topofront {
namespace {

using Need = Column::Need;

void add_extra_parameters(std::set<std::string>& names, const Design& design) {
  const std::vector<Parameter>& parameters = design.shape.family->info().parameters;
  for (size_t i = first_parameters(*design.shape.family); i < parameters.size(); ++i) {
    if (design.shape.arguments[i].is_set()) names.insert(parameters[i].name);
  }
  for (const auto& [parameter, field] : copy_parameters()) {
    if (design.copies.*field != 1) names.insert(parameter.name);
  }
}

std::vector<std::string> parameter_columns(const DesignReport& report) {
  std::set<std::string> extra = report.extra_parameters;
  for (const DesignReport::Line& line : report.lines) add_extra_parameters(extra, line.row->design);
  std::vector<std::string> names;
  const auto add = [&](const Parameter& parameter, bool is_usual) {
    const auto is_same = [&](const std::string& name) { return same_name(name, parameter.name); };
    if ((is_usual || extra.contains(parameter.name)) && std::ranges::none_of(names, is_same))
      names.push_back(parameter.name);
  };
  for (const Family* family : report.families) {
    const std::vector<Parameter>& parameters = family->info().parameters;
    for (size_t i = 0; i < parameters.size(); ++i) add(parameters[i], i < first_parameters(*family));
  }
  for (const auto& [parameter, field] : copy_parameters()) add(parameter, false);
  return names;
}

Need need_of(const Metric* metric, const std::vector<const Metric*>& emphasized) {
  if (std::find(emphasized.begin(), emphasized.end(), metric) != emphasized.end()) return Need::essential;
  return std::array{Need::essential, Need::useful, Need::minor}[static_cast<size_t>(metric->prominence)];
}

/// Empty unless the metric is an objective of the line's scenario, and the baseline's value is there and not
/// 0.
Value against_baseline(const DesignReport& report, const DesignReport::Line& line, const Metric* metric) {
  if (!line.part->baseline || std::ranges::count(line.part->objectives, metric, &Objective::metric) == 0)
    return {};
  const size_t column = column_of(report.metrics, metric);
  const Value own = line.row->values[column].value_or(Value{});
  const Value base = line.part->baseline->row.values[column].value_or(Value{});
  if (!own.number || base.number.value_or(0) == 0 || own.shift != base.shift) return {};
  return {*own.number / *base.number - 1, (own.estimated || base.estimated) && !line.is_baseline()};
}

std::string misses_text(const std::vector<Breach>& broken) {
  std::vector<std::string> texts;
  texts.reserve(broken.size());
  for (const Breach& breach : broken) {
    texts.push_back(breach.constraint ? fmt::format("{} (has {}{})", breach.broken_end().str(),
                                                    breach.value.number ? breach.value.str() : "no value",
                                                    breach.size_text())
                                      : fmt::format("{} ({})", kBuildableText, breach.obstacle));
  }
  return join(texts, "; ");
}

std::vector<Cell> design_cells(const DesignReport& report, const std::vector<std::string>& parameters,
                               const DesignReport::Line& line) {
  const Row& row = *line.row;
  const Family& family = *row.design.shape.family;
  std::vector<Cell> cells;
  cells.reserve(report.metrics.size() + parameters.size() + 6);
  if (report.with_scenario) cells.push_back({std::string(line.scenario)});
  cells.push_back({row.design.name()});
  cells.push_back({family.name()});
  std::vector<std::string> estimated;
  for (size_t i = 0; i < report.metrics.size(); ++i) {
    cells.push_back(row.values[i] ? Cell::of(*row.values[i]) : Cell{});
    if (row.values[i] && row.values[i]->estimated) estimated.emplace_back(report.metrics[i]->name);
  }
  std::vector<Cell> compared;
  for (const Metric* metric : report.compared) {
    const Value change = against_baseline(report, line, metric);
    compared.push_back(Cell::of(change));
    if (change.estimated) estimated.push_back(fmt::format("{}{}", metric->name, kVsBaseline));
  }
  cells.push_back({join(estimated, " ")});
  const Arguments arguments = family.implied(row.design.shape.arguments);
  for (const std::string& name : parameters) {
    if (const auto copy = find_copy_parameter(family, name)) {
      cells.push_back(Cell::of(row.design.copies.*copy_parameters()[*copy].field));
      continue;
    }
    const auto index = find_parameter(family, name);
    cells.push_back(index ? Cell{arguments[*index].str(), arguments[*index].is_integer()} : Cell{});
  }
  cells.push_back(Cell::of(row.design.p));
  cells.insert(cells.end(), compared.begin(), compared.end());
  if (!compared.empty()) cells.push_back(Cell::of(line.is_baseline() ? 1 : 0));
  if (report.with_on_front) cells.push_back(Cell::of(row.on_front ? 1 : 0));
  if (report.with_reasons) {
    cells.push_back({line.dominator == nullptr ? "" : line.dominator->design.name()});
    cells.push_back({line.is_feasible() ? "" : misses_text(line.judged->broken)});
  }
  if (report.with_incomplete) cells.push_back(Cell::of(line.is_incomplete ? 1 : 0));
  return cells;
}

}  // namespace

Table design_table(DesignReport report) {
  std::vector<std::string> parameters = parameter_columns(report);
  Table table;
  if (report.with_scenario) table.columns.push_back({"scenario"});
  table.columns.insert(table.columns.end(), {{"design"}, {"family", Need::hidden}});
  for (const Metric* metric : report.metrics)
    table.columns.push_back({std::string(metric->name), need_of(metric, report.emphasized)});
  table.columns.push_back({"estimated"});
  for (const std::string& name : parameters)
    table.columns.push_back({fmt::format("param_{}", name), Need::hidden});
  table.columns.push_back({"param_p", Need::hidden});
  for (const Metric* metric : report.compared)
    table.columns.push_back({fmt::format("{}{}", metric->name, kVsBaseline)});
  if (!report.compared.empty()) table.columns.push_back({"is_baseline"});
  if (report.with_on_front) table.columns.push_back({"on_front"});
  if (report.with_reasons) table.columns.insert(table.columns.end(), {{"dominated_by"}, {"misses"}});
  if (report.with_incomplete) table.columns.push_back({kIncompleteColumn});
  table.rows = report.lines.size();
  table.row = [report = std::move(report), parameters = std::move(parameters)](size_t i) {
    return design_cells(report, parameters, report.lines[i]);
  };
  return table;
}

}  // namespace topofront
