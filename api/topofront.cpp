#include "api/topofront.hpp"

#include <algorithm>

#include "api/evaluate.hpp"
#include "api/search.hpp"
#include "engine/base/text.hpp"

namespace topofront::api {
namespace {

Results results_of(const Report& report) {
  Results results{report.columns(), {}};
  for (size_t row = 0; row < report.size(); ++row) results.rows.push_back(report.row(row));
  return results;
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
  const Context context({.seed = seed});
  return results_of(evaluate(context, {Design(context, design)}, {.metrics = metrics}).report);
}

Results search_file(const std::string& path, std::int64_t seed) {
  const Context context({.seed = seed});
  return results_of(search(context, Query::read(context, path)).report());
}

Results search_text(const std::string& toml, std::int64_t seed) {
  const Context context({.seed = seed});
  return results_of(search(context, {Query::parse(context, toml)}).report());
}

}  // namespace topofront::api
