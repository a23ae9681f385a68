#include "search/decision/decide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/digest.hpp"
#include "search/decision/judge.hpp"
#include "search/decision/thinning.hpp"
#include "search/diagnosis/nearest_miss.hpp"
#include "search/study/answer.hpp"

namespace topofront {
namespace {

/// Answers a scenario for one family at a time.
class FamilySearch {
 public:
  FamilySearch(const Scenario& scenario, const Study& study, const Registry& registry, const Settings& settings,
               SearchOptions options)
      : scenario_(scenario), study_(study), registry_(registry), settings_(settings), options_(std::move(options)) {
    options_.keep_all = false;
    options_.forecast = {};
  }

  [[nodiscard]] SearchResult front_of(const Searched& selection) const { return ask(scenario_.only(selection), options_); }

  /// The family's best in the lead objective, or else its nearest miss. Every shard finds the same.
  [[nodiscard]] std::optional<JudgedRow> best_of(Searched selection) const {
    Scenario alone = scenario_.only(selection);
    alone.objectives = {scenario_.objectives[lead_objective(scenario_.objectives)]};
    alone.report_metrics.clear();
    SearchOptions whole = options_;
    whole.shard = {};
    const std::vector<Row> rows = ask(alone, whole).rows;
    if (rows.empty() && selection.twin) {  // all that it has may be left to the twin
      selection.twin.reset();
      return best_of(selection);
    }
    const std::vector<Design> best = rows.empty() ? nearest_designs(alone, settings_, options_) : std::vector{rows[0].design};
    return best.empty() ? std::nullopt : std::optional(judge(scenario_, best[0], study_.metrics, settings_, options_));
  }

 private:
  [[nodiscard]] SearchResult ask(const Scenario& alone, const SearchOptions& options) const {
    try {
      return answer(alone, study_, registry_, settings_, options);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} (this is for {} alone, which no other family then prunes)", error.what(),
                                   alone.selections[0].family->name()));
    }
  }

  const Scenario& scenario_;
  const Study& study_;
  const Registry& registry_;
  const Settings& settings_;
  SearchOptions options_;
};

/// What one search of all the families would have found.
SearchResult joined(std::vector<SearchResult> families, const Scenario& scenario, const Study& study) {
  SearchResult whole{.statistics = Statistics::blank(scenario)};
  std::string deals;
  for (size_t i = 0; i < families.size(); ++i) {
    SearchResult& own = families[i];
    const Tally tally = own.statistics.families.at(0);
    own.statistics.families.assign(families.size(), {});
    own.statistics.families[i] = {tally.rejected, tally.pruned, tally.feasible, 0, tally.ranges};
    whole.statistics += own.statistics;
    whole.notes.insert(whole.notes.end(), own.notes.begin(), own.notes.end());
    deals += own.deal;
    whole.take_in(std::move(own));
  }
  std::ranges::sort(whole.notes);
  whole.deal = deals.empty() ? "" : digest(deals);
  whole.find_front(study.metrics, scenario.objectives);
  std::erase_if(whole.rows, [](const Row& row) { return !row.on_front; });
  for (const Row& row : whole.rows) {
    const auto own = std::ranges::find(scenario.selections, row.design.shape.family, &Searched::family);
    ++whole.statistics.families[own - scenario.selections.begin()].on_front;
  }
  return whole;
}

/// Sets is_thinned. Rows that `must_stay` do, and so does the first that a buyer reads.
void thin_rows(std::vector<Row*> rows, const Study::Part& part, const std::function<bool(const Row&)>& must_stay) {
  if (part.tolerance == 0 || rows.empty()) return;
  const size_t lead = lead_objective(part.objectives);
  std::ranges::stable_sort(rows, [&](const Row* a, const Row* b) { return reads_before(*a, *b, lead); });
  std::vector<const Point*> points;
  std::vector<bool> kept;
  for (const Row* row : rows) {
    points.push_back(&row->point);
    kept.push_back(kept.empty() || must_stay(*row));
  }
  thin(points, part.tolerance, kept);
  for (size_t i = 0; i < rows.size(); ++i) rows[i]->is_thinned = !kept[i];
}

/// Of one family, from all the shards: its front, or else one design that stands for it.
std::vector<JudgedRow> family_front(std::vector<JudgedRow> rows) {
  std::ranges::sort(rows, report_order, &JudgedRow::row);
  const auto same = std::unique(rows.begin(), rows.end(), [](const JudgedRow& a, const JudgedRow& b) { return is_same_design(a.row.design, b.row.design); });
  rows.erase(same, rows.end());
  const auto is_miss = [](const JudgedRow& one) { return !one.broken.empty(); };
  if (std::ranges::all_of(rows, is_miss)) return {rows[0]};
  std::erase_if(rows, is_miss);
  std::vector<const Point*> points;
  points.reserve(rows.size());
  for (const JudgedRow& one : rows) points.push_back(&one.row.point);
  const std::vector<bool> stays = on_front(points);
  std::vector<JudgedRow> front;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (stays[i]) front.push_back(std::move(rows[i]));
  }
  return front;
}

}  // namespace

bool reads_before(const Row& a, const Row& b, size_t lead) {
  if (a.point[lead] != b.point[lead]) return a.point[lead] < b.point[lead];
  if (a.point != b.point) return a.point < b.point;
  const auto estimates = [](const Row& row) {
    return std::ranges::count_if(row.values, [](const auto& value) { return value && value->estimated; });
  };
  return estimates(a) < estimates(b);
}

void decide(const Scenario& scenario, const Study& study, const Registry& registry, const Settings& settings,
            const SearchOptions& options, Study::Part& part) {
  const FamilySearch families(scenario, study, registry, settings, options);
  // The baseline comes first, as a front that a time limit cuts short is still of use beside it.
  if (const Design* design = scenario.baseline ? std::get_if<Design>(&*scenario.baseline) : nullptr) {
    part.baseline = located(scenario.where, [&] { return judge(scenario, *design, study.metrics, settings, options); });
  } else if (scenario.baseline) {
    part.baseline = families.best_of(std::get<Searched>(*scenario.baseline));
  }
  // The families' fronts hold the whole one, unless time runs out before the last.
  const bool joins = study.has_by_family && !options.keep_all && !options.deadline;
  if (!joins) part.result = answer(scenario, study, registry, settings, options);
  std::vector<SearchResult> fronts;
  for (size_t i = 0; study.has_by_family && i < scenario.selections.size(); ++i) {
    const SearchResult& own = fronts.emplace_back(families.front_of(scenario.selections[i]));
    for (const Row& row : own.rows) part.by_family.push_back({row});
    if (!own.rows.empty()) continue;
    if (auto nearest = families.best_of(scenario.selections[i])) part.by_family.push_back(*std::move(nearest));
  }
  if (joins) part.result = joined(std::move(fronts), scenario, study);
  if ((scenario.baseline || study.has_by_family) && options.must_stop()) part.result.is_incomplete = true;
  if (options.shard.count == 1) settle(study.metrics, part);
}

void settle(const std::vector<const Metric*>& columns, Study::Part& part) {
  std::vector<Row*> front;
  for (Row& row : part.result.rows) {
    if (row.point.empty()) row.point = scores(row, columns, part.objectives);
    if (row.on_front) front.push_back(&row);
  }
  thin_rows(front, part, [](const Row& /*row*/) { return false; });
  const auto place = [&](Row& row) {
    row.point = scores(row, columns, part.objectives);
    const auto same = std::ranges::find_if(front, [&](const Row* one) { return is_same_design(one->design, row.design); });
    row.on_front = same != front.end();
    row.is_thinned = row.on_front && (*same)->is_thinned;
  };
  if (part.baseline) place(part.baseline->row);

  std::map<std::string, std::vector<JudgedRow>> families;
  for (JudgedRow& one : std::exchange(part.by_family, {})) {
    place(one.row);
    families[one.row.design.shape.family->name()].push_back(std::move(one));
  }
  for (auto& family : families) {
    std::vector<JudgedRow> own = family_front(std::move(family.second));
    std::vector<Row*> rows;
    rows.reserve(own.size());
    for (JudgedRow& one : own) rows.push_back(&one.row);
    thin_rows(rows, part, [](const Row& row) { return row.on_front && !row.is_thinned; });
    for (JudgedRow& one : own) {
      if (!one.row.is_thinned) place(part.by_family.emplace_back(std::move(one)).row);
    }
  }
}

}  // namespace topofront
