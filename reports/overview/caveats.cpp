#include "reports/overview/caveats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "search/decision/decide.hpp"

namespace topofront {
namespace {

/// Empty unless some winner meets the floor only on an estimate.
std::string unproved_floor(const Table& table, const ScenarioView& view,
                           const std::vector<const Entry*>& winners, const Constraint& floor) {
  const Vocabulary& words = view.asked.words;
  const Metric& metric = *floor.metric;
  const size_t column = *table.column(metric.name) - *table.column("family") - 1;
  const auto proved = [&](const Entry& entry) {
    const Value value = entry.found->values[column].value_or(Value{});
    return value.estimated ? value.bounds().least : value.number;
  };
  std::vector<std::string> proofs;
  for (const Entry* entry : winners) {
    const std::optional<Rational> least = proved(*entry);
    if (!least)  // time ran out before the proof
      return fmt::format("{} holds on {}, but is not proved.", capitalized(words.phrase(floor)),
                         metric.unproved_basis);
    if (*least >= *floor.min) continue;
    const int more = words.digits_apart(metric, least->to_double(), floor.min->to_double());
    proofs.push_back(fmt::format("{} for {}", words.figure(metric, least->to_double(), more), entry->design));
  }
  if (proofs.empty()) return "";
  const Entry* sure = nullptr;
  for (const Entry& entry : view.entries) {
    if (entry.standing == Standing::infeasible || proved(entry) < floor.min) continue;
    if (sure == nullptr || reads_before(*entry.found, *sure->found, lead_objective(view.part->objectives)))
      sure = &entry;
  }
  std::string text = fmt::format("{} holds on {}, but all that is proved is {}.",
                                 capitalized(words.phrase(floor)), metric.unproved_basis, in_a_row(proofs));
  if (sure == nullptr || sure == winners[0]) return text;
  const Objective& lead = view.asked.objectives[0];
  return fmt::format("{} Of the rows here in which it is proved, {} has the {}: {}.", text,
                     sure->is_baseline ? "the baseline" : sure->design, words.phrase(lead),
                     DesignCells(table, sure->row).figure(*lead.metric, words));
}

}  // namespace

std::string caveats(const Table& table, const ScenarioView& view, const std::vector<const Entry*>& winners) {
  std::vector<DesignCells> rows;
  for (const Entry& entry : view.entries) {
    if (entry.is_main() || !view.has_answer()) rows.emplace_back(table, entry.row);
  }
  std::vector<std::string> estimates;
  std::map<std::string_view, std::vector<std::string>> assumptions;
  for (const Metric* metric : reading_order(table, view.asked.leading)) {
    const std::string label = view.asked.words.label(*metric);
    if (std::ranges::any_of(rows, [&](const DesignCells& row) { return row.is_estimate(*metric); }))
      estimates.push_back(label);
    if (!metric->wording.assumes.empty() && std::ranges::count(view.asked.leading, metric) > 0 &&
        !rows.empty())
      assumptions[metric->wording.assumes].push_back(label);
  }
  std::vector<std::string> sentences;
  if (!estimates.empty())
    sentences.push_back(fmt::format("A ~ marks an estimate, here of {}.", in_a_row(estimates)));
  for (const Constraint& floor :
       view.part == nullptr ? std::vector<Constraint>() : view.part->heuristic_floors)
    sentences.push_back(unproved_floor(table, view, winners, floor));
  for (const auto& [assumed, labels] : assumptions)
    sentences.push_back(fmt::format("{} {} {}.", capitalized(in_a_row(labels)),
                                    labels.size() == 1 ? "assumes" : "assume", assumed));
  if (std::ranges::any_of(winners, [](const Entry* entry) {
        return entry->found != nullptr && entry->found->design.copies.rails > 1;
      }))
    sentences.emplace_back(
        "Rails are joined only through the servers' own domains, such as NVLink; throughput is that within a "
        "rail.");
  for (const std::string& caution : view.asked.cautions)
    sentences.push_back(fmt::format("Caution: {}.", caution));
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace topofront
