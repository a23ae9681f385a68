#include "reports/prose/summary.hpp"

#include <fmt/format.h>

#include <sstream>

#include "engine/base/text.hpp"
#include "reports/tables/table.hpp"

namespace topofront {
namespace {

std::string and_ranges(const Removed& removed) {
  return removed.ranges == 0
             ? ""
             : fmt::format(", and {} whole range{}", removed.ranges, removed.ranges == 1 ? "" : "s");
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

std::string spare_text(const Scenario& scenario, const Constraint& bound) {
  const Count spare = scenario.model.hardware.spare_ports;
  return spare > 0 && bound.max && bound.metric == &metric_named("radix")
             ? fmt::format(" (with {} kept spare)", counted(spare, "more port"))
             : "";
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
    text += fmt::format("  {}: {} has {} {}{}{}\n", miss.relaxed.str(), miss.design->name(),
                        miss.relaxed.metric->name, miss.value.str(), spare_text(scenario, miss.relaxed),
                        miss.capped ? " (the nearest of those checked)" : "");
  }
  return text;
}

std::string hair_notes(const Scenario& scenario, const std::vector<HairMiss>& misses) {
  std::string text;
  for (const HairMiss& miss : misses) {
    const std::string gap = (miss.gap * 100).str(2);
    text += fmt::format("{} misses the front by a hair: {} ", miss.design.shape.family->name(),
                        miss.design.name());
    text += miss.broken ? fmt::format("would be on it, but its {} of {} is {}% off the bound {}{}\n",
                                      miss.broken->metric->name, miss.value.str(6), gap, miss.broken->str(),
                                      spare_text(scenario, *miss.broken))
                        : fmt::format("is feasible, and within {}% of {} in every objective\n", gap,
                                      miss.rival->name());
  }
  return text;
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

}  // namespace topofront
