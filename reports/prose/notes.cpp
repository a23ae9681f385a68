#include "reports/prose/notes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "engine/base/text.hpp"

namespace topofront {
namespace {

constexpr size_t kMostNamed = 5;

std::string proved_text(const Metric& metric, const Value& value) {
  const auto [least, most, is_empty] = value.bounds();
  // More work need not bring a metric nearer to its own proof, nor a placement nearer to the best.
  if (!most || metric.proof != nullptr || metric.needs_workload) return std::string(metric.name);
  return fmt::format("{} (proved: {} to {})", metric.name, least.value_or(0).str(), most->str());
}

}  // namespace

std::string incomplete_text(const Study& study) {
  std::vector<std::string> names;
  for (const Study::Part& part : study.parts) {
    if (part.result.is_incomplete && !part.name.empty()) names.push_back(quote(part.name));
  }
  const size_t count = names.size();
  names.resize(std::min(count, kMostNamed));
  return fmt::format(
      "The front is incomplete{}{}{}: the time limit stopped the search. Any designs on it are feasible, but "
      "better ones may exist, and some values may be missing. Run it with more time; --cache keeps the "
      "bills, distances, cuts and loads from run to run.",
      count == 0 ? "" : (count == 1 ? " in scenario " : " in scenarios "), join(names, ", "),
      count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : "");
}

std::vector<std::string> unproved_notes(const Study& study, const Study::Part& part) {
  const std::vector<const Metric*>& columns = study.metrics;
  std::vector<std::string> notes;
  for (const Constraint& constraint : part.heuristic_floors) {
    const size_t column = column_of(columns, constraint.metric);
    std::vector<std::string> names;
    for (const Row& row : part.result.rows) {
      const std::optional<Rational> least = row.values[column].value_or(Value{}).bounds().least;
      if (least && *least < *constraint.min && !row.is_thinned) names.push_back(row.design.name());
    }
    if (names.empty()) continue;
    const size_t count = names.size();
    names.resize(std::min(count, kMostNamed));
    notes.push_back(fmt::format(
        "{} >= {} holds on {}, but is not proved, for {} on the front: {}{}", constraint.metric->name,
        constraint.min->str(), constraint.metric->unproved_basis,
        counted(static_cast<Count>(count), "design"), join(names, "; "), count > kMostNamed ? "; ..." : ""));
  }
  return notes;
}

std::vector<std::string> cut_short_notes(const std::vector<Row>& rows,
                                         const std::vector<const Metric*>& columns) {
  std::vector<std::string> notes;
  Count designs = 0;
  for (const Row& row : rows) {
    std::vector<std::string> limits;
    for (size_t i = 0; i < row.values.size(); ++i) {
      if (row.values[i] && row.values[i]->is_cut_short)
        limits.push_back(proved_text(*columns[i], *row.values[i]));
    }
    if (limits.empty() || ++designs > Count{kMostNamed}) continue;
    notes.push_back(
        fmt::format("the flow solver stopped at its limit on work for {}, so more than 1% may be open in {}; "
                    "--flow effort=10, or effort = 10 under [flow], allows ten times the default, "
                    "unless the graph is so large that its loads are sampled",
                    row.design.name(), join(limits, ", ")));
  }
  if (designs > Count{kMostNamed})
    notes.push_back(
        fmt::format("it also stopped there for {}", counted(designs - Count{kMostNamed}, "more design")));
  return notes;
}

std::vector<std::string> caution_notes(const Study& study, const Study::Part& part) {
  std::vector<std::string> notes = cut_short_notes(part.result.rows, study.metrics);
  if (study.shard.count > 1) return notes;
  const std::vector<Doubt>& doubts = part.result.doubts;
  for (size_t i = 0; i < std::min(doubts.size(), kMostNamed); ++i) notes.push_back(doubts[i].note);
  if (doubts.size() > kMostNamed)
    notes.push_back(
        fmt::format("the same goes for {}", counted(std::ssize(doubts) - Count{kMostNamed}, "more design")));
  return notes;
}

std::vector<std::string> absent_family_notes(const Scenario& scenario, const Study::Part& part) {
  std::vector<std::string> names;
  for (const Searched& selection : scenario.selections) {
    const auto is_own = [&](const JudgedRow& one) { return one.row.design.shape.family == selection.family; };
    if (std::ranges::none_of(part.by_family, is_own)) names.push_back(selection.family->name());
  }
  if (names.empty()) return {};
  return {fmt::format("--by-family has no row for {}, where a short hunt found nothing feasible or nearly so",
                      join(names, ", "))};
}

}  // namespace topofront
