#include "api/topofront.hpp"

#include <algorithm>

#include "api/registry.hpp"
#include "engine/base/text.hpp"
#include "reports/tables/design_table.hpp"
#include "reports/tables/study_report.hpp"
#include "search/scenario/constraint_file.hpp"

namespace topofront::api {
namespace {

Results results_of(const Table& table) {
  Results results;
  for (const Column& column : table.columns) results.columns.push_back(column.name);
  for (size_t row = 0; row < table.rows; ++row) {
    std::vector<std::string>& texts = results.rows.emplace_back();
    for (const Cell& cell : table.row(row)) texts.push_back(cell.text);
  }
  return results;
}

Results front_of(const std::vector<Scenario>& scenarios, const Registry& registry, Count seed) {
  const Settings settings{.seed = seed};
  Study study = plan_study("", scenarios, registry, settings, {});
  for (size_t i = 0; i < scenarios.size(); ++i)
    study.parts[i].result = answer(scenarios[i], study, registry, settings, {});
  return results_of(study_report(study).front);
}

}  // namespace

const std::string& Results::text(size_t row, const std::string& column) const {
  const auto found = std::find(columns.begin(), columns.end(), column);
  if (found == columns.end()) throw InputError(unknown_name("column", column, columns));
  return rows.at(row).at(found - columns.begin());
}

std::optional<double> Results::number(size_t row, const std::string& column) const {
  const auto value = parse_real(text(row, column));
  return value ? std::optional(static_cast<double>(*value)) : std::nullopt;
}

Results evaluate(const std::string& design, const std::vector<std::string>& metrics, std::int64_t seed) {
  const Registry registry = builtin_families();
  const Settings settings{.seed = seed};
  std::vector<const Metric*> named;
  named.reserve(metrics.size());
  for (const std::string& name : metrics) named.push_back(&metric_named(name));
  require_workload(named, settings.model);
  const Row row = topofront::evaluate(parse_design(registry, design), metric_columns(named), settings);
  return results_of(design_table(
      {.metrics = metric_columns(named), .families = {row.design.shape.family}, .lines = {{&row, ""}}}));
}

Results search_file(const std::string& path, std::int64_t seed) {
  const Registry registry = builtin_families();
  return front_of(read_scenarios(path, registry), registry, seed);
}

Results search_text(const std::string& toml, std::int64_t seed) {
  const Registry registry = builtin_families();
  return front_of({parse_constraint_file(decode_text("constraints", toml), registry)}, registry, seed);
}

}  // namespace topofront::api
