#include "reports/tables/front_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"

namespace topofront {

std::pair<std::string, std::string> column_help(const std::string& name) {
  if (const Metric* metric = find_metric(name)) return {std::string(metric->help), std::string(metric->unit)};
  if (name.starts_with("param_"))
    return {name == "param_p" ? "endpoints per hosting node"
                              : fmt::format("the design's parameter {}", name.substr(6)),
            ""};
  if (name.ends_with(kVsBaseline)) return {"the value / the baseline's - 1", "ratio"};
  const std::map<std::string, std::string> others = {
      {"scenario", "the row of the scenario table"},
      {"design", "its name, which any topofront command takes"},
      {"family", "its topology family"},
      {"estimated", "the columns in this row that are not exact"},
      {kIncompleteColumn, "1 if a time limit stopped the search, so that better designs may exist"},
      {"on_front", "1 if the search found it, and no feasible design dominates it"},
      {"is_baseline", "1 for the design that the others are compared with"},
      {"dominated_by", "a design on the front that is as good in every objective, and better in one"},
      {"misses", "the constraints that it breaks, and its values there"}};
  return {others.contains(name) ? others.at(name) : "", ""};
}

std::string price_source(const Model& model) {
  const Catalogue& catalogue = *model.catalogue;
  std::string text = catalogue.price_warning.empty() ? "From " + catalogue.name : catalogue.price_warning;
  text += catalogue.is_built_in ? ": 2014 dollars, fit for ranking only." : ".";
  std::vector<std::string> scales;
  const std::vector<const Part*> parts = catalogue.parts();
  for (const auto& [name, factor] : catalogue.price_scales) {
    const auto own = std::ranges::find(parts, name, [](const Part* part) { return identifier(part->name); });
    scales.push_back(fmt::format("{} by {}", own == parts.end() ? name : (*own)->name, factor.str(6)));
  }
  return scales.empty() ? text : fmt::format("{} Scaled: {}.", text, in_a_row(scales));
}

const Cell& DesignCells::operator[](std::string_view column) const {
  static const Cell none;
  const std::optional<size_t> place = table_->column(column);
  return place ? cells_[*place] : none;
}

bool DesignCells::is_estimate(const Metric& metric) const {
  return std::ranges::count(split((*this)["estimated"].text, " "), metric.name) > 0;
}

std::vector<const Metric*> reading_order(const Table& table, const std::vector<const Metric*>& leading) {
  std::vector<const Metric*> metrics;
  for (const Metric& metric : all_metrics()) {
    if (table.column(metric.name)) metrics.push_back(&metric);
  }
  std::ranges::stable_sort(metrics, {}, [&](const Metric* metric) {
    return std::tuple(std::ranges::find(leading, metric) - leading.begin(), metric->prominence,
                      metric->always_reported);
  });
  return metrics;
}

}  // namespace topofront
