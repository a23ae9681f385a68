#include "reports/prose/summary.hpp"

#include <fmt/format.h>

#include <sstream>

#include "engine/base/text.hpp"
#include "reports/tables/table.hpp"

namespace topofront {
namespace {

constexpr size_t kMostNamed = 5;

std::string value_text(const Value& value) { return value.number ? value.str() : "empty"; }

std::string proved_text(const Metric& metric, const Value& value) {
  const auto [least, most, is_empty] = value.bounds();
  // More work need not bring a metric nearer to its own proof, nor a placement nearer to the best.
  if (!most || metric.proof != nullptr || metric.needs_workload) return std::string(metric.name);
  return fmt::format("{} (proved: {} to {})", metric.name, least.value_or(0).str(), most->str());
}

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

std::string and_ranges(const Removed& removed) {
  return removed.ranges == 0
             ? ""
             : fmt::format(", and {} whole range{}", removed.ranges, removed.ranges == 1 ? "" : "s");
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

std::string search_summary(const Scenario& scenario, const Statistics& statistics) {
  std::vector<std::vector<Cell>> rows;
  Tally total;
  const auto add_row = [&](const std::string& name, const Tally& tally) {
    rows.push_back({{name}});
    for (const Count count :
         {tally.considered(), tally.rejected, tally.pruned, tally.feasible, tally.on_front})
      rows.back().push_back(Cell::of(count));
    rows.back().push_back(tally.ranges > 0 ? Cell::of(tally.ranges) : Cell{});
  };
  for (size_t i = 0; i < statistics.families.size(); ++i) {
    const Tally& tally = statistics.families[i];
    add_row(scenario.selections[i].family->name(), tally);
    total += tally;
  }
  add_row("total", total);
  std::ostringstream out;
  write_text(Table::of({{"family"},
                        {"considered"},
                        {"rejected"},
                        {"pruned"},
                        {"feasible"},
                        {"on front"},
                        {"ranges ruled out"}},
                       std::move(rows)),
             out, SIZE_MAX);
  std::vector<std::string> stages;
  for (size_t stage = 0; stage < kStages; ++stage) {
    if (statistics.reached[stage] > 0)
      stages.push_back(
          fmt::format("{} {}", stage_name(static_cast<Stage>(stage)), statistics.reached[stage]));
  }
  if (!stages.empty()) out << "candidates that reached each stage: " << join(stages, ", ") << '\n';
  return out.str();
}

std::string catalogue_summary(const Scenario& scenario, const Statistics& statistics) {
  std::ostringstream out;
  if (const Removed removed = statistics.unbuildable.value_or(Removed{});
      removed.candidates > 0 || removed.ranges > 0) {
    out << fmt::format(
        "no parts in the catalogue can build {} of the rejected designs{}; explain names the missing part\n",
        removed.candidates, and_ranges(removed));
  }
  const std::vector<Part>& switches = scenario.model.catalogue->switches;
  const Count ports = std::max_element(switches.begin(), switches.end(), [](const Part& a, const Part& b) {
                        return a.size < b.size;
                      })->size;
  const Constraint* radix = scenario.constraint_on("radix");
  if (scenario.must_be_buildable && radix != nullptr && radix->max.value_or(0) > ports) {
    out << fmt::format(
        "the catalogue's largest switch has {} ports, so no design of a higher radix competes; give "
        "--catalogue one that has more\n",
        ports);
  }
  return out.str();
}

std::string search_summary_line(const Statistics& statistics) {
  Tally total;
  for (const Tally& tally : statistics.families) total += tally;
  return fmt::format(
      "{} of {} considered{}, with {} on the exact front", counted(total.considered(), "candidate"),
      statistics.families.size() == 1 ? "1 family" : fmt::format("{} families", statistics.families.size()),
      total.ranges == 0 ? "" : fmt::format(", and {} ruled out", counted(total.ranges, "range")),
      with_commas(total.on_front));
}

std::string infeasible_summary(const Scenario& scenario, const Statistics& statistics,
                               const std::vector<NearestMiss>& misses) {
  std::string text = scenario.name.empty()
                         ? "No design is feasible.\n"
                         : fmt::format("No design is feasible in scenario {}.\n", quote(scenario.name));
  Removed all = statistics.unbuildable.value_or(Removed{});
  for (const Removed& removed : statistics.removed_by) all += removed;
  const auto [considered, ranges] = all;
  text += considered == 0 && ranges == 0
              ? "The limits on size, ports and distance leave the families no candidate to offer:\n"
              : fmt::format("Of {}{} within the limits on size, ports and distance:\n",
                            counted(considered, "candidate"),
                            ranges == 0 ? "" : fmt::format(" and {} of them", counted(ranges, "range")));
  const auto blame = [&](std::string_view rule, const Removed& removed) {
    text += fmt::format("  {} removed {}{}\n", rule, removed.candidates, and_ranges(removed));
  };
  if (statistics.unbuildable) blame(kBuildableText, *statistics.unbuildable);
  for (size_t i = 0; i < scenario.constraints.size(); ++i)
    blame(scenario.constraints[i].str(), statistics.removed_by[i]);
  if (misses.empty())
    return text +=
           "Nearest misses: none found by relaxing one bound at a time; relax several, or widen the "
           "families' ranges.\n";
  text += "Nearest misses, each of which breaks one bound alone:\n";
  for (const NearestMiss& miss : misses) {
    if (!miss.design) {
      text += fmt::format("  {}: none in a short hunt; relax it and search again to be sure\n",
                          miss.relaxed.str());
      continue;
    }
    if (miss.relaxed.metric->measures == Measures::size && miss.relaxed.holds(miss.value)) {
      text += fmt::format("  {}: {} breaks none, but its size was not sampled; give that size in the file\n",
                          miss.relaxed.str(), miss.design->name());
      continue;
    }
    text += fmt::format("  {}: {} has {} {}{}\n", miss.relaxed.str(), miss.design->name(),
                        miss.relaxed.metric->name, miss.value.str(),
                        miss.capped ? " (the nearest of those checked)" : "");
  }
  return text;
}

std::string hair_notes(const std::vector<HairMiss>& misses) {
  std::string text;
  for (const HairMiss& miss : misses) {
    const std::string gap = (miss.gap * 100).str(2);
    text += fmt::format("{} misses the front by a hair: {} ", miss.design.shape.family->name(),
                        miss.design.name());
    text += miss.broken ? fmt::format("would be on it, but its {} of {} is {}% off the bound {}\n",
                                      miss.broken->metric->name, miss.value.str(6), gap, miss.broken->str())
                        : fmt::format("is feasible, and within {}% of {} in every objective\n", gap,
                                      miss.rival->name());
  }
  return text;
}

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
    const size_t column = std::find(columns.begin(), columns.end(), constraint.metric) - columns.begin();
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

std::string verification_summary(const Verification& verification) {
  std::string text = fmt::format("verified {} by BFS", counted(verification.exact, "front design"));
  if (verification.partial > 0)
    text +=
        fmt::format("; {} more in part (all counts, and distances from three nodes)", verification.partial);
  if (verification.certified > 0)
    text += fmt::format("; checked the best routing of {} by its certificates", verification.certified);
  if (verification.skipped > 0)
    text += fmt::format("; skipped {} that would not fit in memory", verification.skipped);
  return text;
}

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
    if (constraint && constraint->is_left_open(value))
      text += fmt::format("; but the true figure may be up to {}", value.bounds().most->str());
  }
  return text;
}

}  // namespace topofront
