#include "search/decision/decide.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/base/digest.hpp"
#include "search/decision/judge.hpp"
#include "search/decision/thinning.hpp"
#include "search/diagnosis/nearest_miss.hpp"
#include "search/side_by_side.hpp"
#include "search/study/answer.hpp"

namespace topofront {
namespace {

/// Answers a scenario for one family at a time.
class FamilySearch {
 public:
  FamilySearch(const Scenario& scenario, const Study& study, const Registry& registry,
               const Settings& settings, SearchOptions options)
      : scenario_(scenario),
        study_(study),
        registry_(registry),
        settings_(settings),
        options_(std::move(options)) {
    options_.keep_all = false;
    options_.forecast = {};
  }

  [[nodiscard]] SearchResult front_of(const Searched& selection) const {
    return ask(scenario_.only(selection), options_);
  }

  /// The family's best in the lead objective, or else its nearest miss. Every shard finds the same.
  [[nodiscard]] std::optional<JudgedRow> best_of(const Searched& selection) const {
    Scenario alone = scenario_.only(selection);
    alone.objectives = {scenario_.objectives[lead_objective(scenario_.objectives)]};
    alone.report_metrics.clear();
    SearchOptions whole = options_;
    whole.shard = {};
    const std::vector<Row> rows = ask(alone, whole).rows;
    const std::vector<Design> best =
        rows.empty() ? nearest_designs(alone, settings_, options_) : std::vector{rows[0].design};
    return best.empty() ? std::nullopt
                        : std::optional(judge(scenario_, best[0], study_.metrics, settings_, options_));
  }

 private:
  [[nodiscard]] SearchResult ask(const Scenario& alone, const SearchOptions& options) const {
    try {
      return answer(alone, study_, registry_, settings_, options);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} (this is for {} alone, which no other family then prunes)",
                                   error.what(), alone.selections[0].family->name()));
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

/// Which rows of a front the tolerance leaves. Those that `must_stay` are among them, and so is the best in
/// each objective.
std::vector<bool> kept_rows(const std::vector<const Row*>& rows, const Study::Part& part,
                            const std::function<bool(const Row&)>& must_stay) {
  std::vector<bool> stays(rows.size(), true);
  if (part.tolerance == 0 || rows.empty()) return stays;
  const size_t lead = lead_objective(part.objectives);
  std::vector<size_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return reads_before(*rows[a], *rows[b], lead); });
  std::vector<const Point*> points;
  std::vector<bool> kept;
  for (const size_t i : order) {
    points.push_back(&rows[i]->point);
    kept.push_back(must_stay(*rows[i]));
  }
  for (size_t axis = 0; axis < part.objectives.size(); ++axis)
    kept[std::ranges::min_element(points, {}, [&](const Point* point) { return (*point)[axis]; }) -
         points.begin()] = true;
  thin(points, part.tolerance, kept);
  for (size_t i = 0; i < order.size(); ++i) stays[order[i]] = kept[i];
  return stays;
}

/// Of one family, from all the shards: its front, or else one design that stands for it.
std::vector<JudgedRow> family_front(std::vector<JudgedRow> rows) {
  std::ranges::sort(rows, report_order, &JudgedRow::row);
  const auto same = std::unique(rows.begin(), rows.end(), [](const JudgedRow& a, const JudgedRow& b) {
    return is_same_design(a.row.design, b.row.design);
  });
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
  // The baseline comes first, as a front that a time limit cuts short is still of use beside it.
  if (const Design* design = scenario.baseline ? std::get_if<Design>(&*scenario.baseline) : nullptr) {
    try {
      part.baseline = judge(scenario, *design, study.metrics, settings, options);
    } catch (const InputError& error) {
      throw InputError(scenario.where, fmt::format("the baseline cannot be evaluated: {}", error.what()));
    }
  } else if (scenario.baseline) {
    part.baseline = FamilySearch(scenario, study, registry, settings, options)
                        .best_of(std::get<Searched>(*scenario.baseline));
  }
  // The families' fronts hold the whole one, unless time runs out before the last.
  const bool joins = study.has_by_family && !options.keep_all && !options.deadline;
  if (!joins) part.result = answer(scenario, study, registry, settings, options);
  std::vector<SearchResult> fronts(study.has_by_family ? scenario.selections.size() : 0);
  std::vector<std::vector<JudgedRow>> rows(fronts.size());
  side_by_side(fronts.size(), "searching each family", options, [&](size_t i, const SearchOptions& own) {
    const FamilySearch family(scenario, study, registry, settings, own);
    // The search of all families leaves some designs to a twin, but they belong on this family's own front.
    Searched whole = scenario.selections[i];
    whole.twin.reset();
    fronts[i] = family.front_of(whole);
    for (const Row& row : fronts[i].rows) rows[i].push_back({row});
    if (auto nearest = rows[i].empty() ? family.best_of(whole) : std::nullopt)
      rows[i].push_back(*std::move(nearest));
    if (joins && scenario.selections[i].twin) fronts[i] = family.front_of(scenario.selections[i]);
  });
  for (std::vector<JudgedRow>& own : rows) std::ranges::move(own, std::back_inserter(part.by_family));
  if (joins) part.result = joined(std::move(fronts), scenario, study);
  if ((scenario.baseline || study.has_by_family) && options.must_stop()) part.result.is_incomplete = true;
  if (options.shard.count == 1) settle(study.metrics, part);
}

void settle(const std::vector<const Metric*>& columns, Study::Part& part) {
  std::vector<const Row*> front;
  for (Row& row : part.result.rows) {
    if (row.point.empty()) row.point = scores(row, columns, part.objectives);
    if (row.on_front) front.push_back(&row);
  }
  const std::vector<bool> shown = kept_rows(front, part, [](const Row& /*row*/) { return false; });
  for (size_t i = 0; i < front.size(); ++i)
    part.result.rows[front[i] - part.result.rows.data()].is_thinned = !shown[i];
  const auto place = [&](Row& row) {
    row.point = scores(row, columns, part.objectives);
    const auto same = std::ranges::find_if(front, [&](const Row* one) { return is_same_row(*one, row); });
    row.on_front = same != front.end();
    row.is_thinned = row.on_front && (*same)->is_thinned;
  };
  for (JudgedRow& miss : part.brought.misses) miss.row.point = scores(miss.row, columns, part.objectives);
  if (part.baseline) place(part.baseline->row);

  std::map<std::string, std::vector<JudgedRow>> families;
  for (JudgedRow& one : std::exchange(part.by_family, {})) {
    place(one.row);
    const auto is_twin = [&](const Row* row) { return row->point == one.row.point; };
    if (!one.row.on_front && one.broken.empty() && std::ranges::any_of(front, is_twin))
      one.row.on_front = one.row.is_thinned = true;
    families[one.row.design.shape.family->name()].push_back(std::move(one));
  }
  for (auto& family : families) {
    std::vector<JudgedRow> own = family_front(std::move(family.second));
    std::vector<const Row*> rows;
    rows.reserve(own.size());
    for (const JudgedRow& one : own) rows.push_back(&one.row);
    const std::vector<bool> kept =
        kept_rows(rows, part, [](const Row& row) { return row.on_front && !row.is_thinned; });
    part.hidden_by_family += std::ranges::count(kept, false);
    for (size_t i = 0; i < own.size(); ++i) {
      if (kept[i]) part.by_family.push_back(std::move(own[i]));
    }
  }
}

std::set<Rational> front_prices(const std::vector<const Metric*>& columns, const Study::Part& part) {
  const size_t lead = lead_objective(part.objectives);
  if (part.objectives[lead].metric->wording.form != Wording::Form::money) return {};
  std::set<Rational> prices;
  for (const Row& row : part.result.rows) {
    if (!row.on_front) continue;
    if (const auto price = scores(row, columns, part.objectives)[lead].value().number) prices.insert(*price);
  }
  return prices;
}

std::optional<RunnerUp> find_runner_up(const Scenario& scenario, const Study& study, const Rational& price,
                                       const Registry& registry, const Settings& settings,
                                       const SearchOptions& options) {
  Scenario dearer = scenario;
  dearer.objectives = {scenario.objectives[lead_objective(scenario.objectives)]};
  dearer.report_metrics.clear();
  dearer.constraint_for(*dearer.objectives[0].metric).min = price + Rational(1, kMillionths * kMillimetres);
  SearchResult result = answer(dearer, study, registry, settings, options);
  if (result.is_incomplete) return {};
  return RunnerUp{price, result.rows.empty() ? std::nullopt : std::optional(std::move(result.rows[0]))};
}

}  // namespace topofront
