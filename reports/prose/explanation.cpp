#include "reports/prose/explanation.hpp"

#include <fmt/format.h>
#include "engine/base/text.hpp"
#include "reports/prose/summary.hpp"

namespace topofront {
namespace {

std::string value_text(const Value& value) { return value.number ? value.str() : "empty"; }

std::string unproved_text(const Scenario& scenario, const Explanation& explanation) {
  std::string text;
  for (const Constraint& floor : scenario.heuristic_floors()) {
    const std::optional<Rational> least = explanation.value(explanation.row, floor.metric).bounds().least;
    if (!least || *least >= *floor.min) continue;
    text += fmt::format("\n  {} holds on {}, but only {} is proved", floor.str(),
                        floor.metric->unproved_basis, least->str());
  }
  return text;
}

std::string dominated_text(const Scenario& scenario, const Explanation& explanation) {
  const Row& other = *explanation.dominator;
  std::string text = fmt::format("It is feasible, but dominated by {}:", other.design.name());
  for (size_t i = 0; i < scenario.objectives.size(); ++i) {
    const Metric* metric = scenario.objectives[i].metric;
    const std::string theirs = value_text(explanation.value(other, metric));
    const std::string ours = value_text(explanation.value(explanation.row, metric));
    text += other.point[i] == explanation.row.point[i]
                ? fmt::format("\n  {} is {} for both", metric->name, ours)
                : fmt::format("\n  {} is {} there and {} here", metric->name, theirs, ours);
  }
  if (!explanation.searched) text += "\nIt also lies outside the families and ranges that the file searches.";
  return text;
}

}  // namespace

std::string explanation_text(const Scenario& scenario, const Explanation& explanation) {
  switch (explanation.standing) {
    case Explanation::Standing::dominated: return dominated_text(scenario, explanation);
    case Explanation::Standing::on_front:
      return fmt::format(
          "It is on the front of {}: it meets every constraint, and nothing beats it when you {}.{}{}",
          counted(explanation.front_size, "design"), describe(scenario.objectives),
          scenario.tolerance == 0 ? "" : " The tolerance may hide its row; search --tolerance 0 shows all.",
          unproved_text(scenario, explanation));
    case Explanation::Standing::not_searched:
      return "It meets every constraint and no searched design beats it, but it lies outside the families "
             "and ranges that the file searches. Widen "
             "them to include it." +
             unproved_text(scenario, explanation);
    case Explanation::Standing::infeasible: break;
  }
  std::string text = "It is not feasible:";
  for (const Breach& breach : explanation.broken) {
    const auto& [metric, constraint, obstacle, value, size] = breach;
    text += constraint ? fmt::format("\n  it breaks the constraint {}, as its {} is {}", constraint->str(),
                                     metric->name, value_text(value))
                       : fmt::format("\n  it cannot be built, as {}", obstacle);
    text += breach.size_text();
    if (constraint) text += spare_text(scenario, *constraint);
    if (constraint && constraint->is_left_open(value))
      text += fmt::format("; but the true figure may be up to {}", value.bounds().most->str());
  }
  return text;
}

}  // namespace topofront
