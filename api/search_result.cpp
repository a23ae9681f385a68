#include "api/search_result.hpp"

#include <algorithm>

#include "api/internal/advice.hpp"
#include "api/internal/front_forms.hpp"
#include "api/internal/states.hpp"
#include "reports/overview/brief.hpp"
#include "reports/prose/notes.hpp"
#include "reports/prose/summary.hpp"
#include "reports/tables/flip_table.hpp"
#include "search/study/shard_file.hpp"

namespace topofront::api {
namespace {

std::vector<Row> rows_of(const std::shared_ptr<const detail::SearchState>& state, size_t part,
                         bool only_front) {
  std::vector<Row> rows;
  for (const topofront::Row& row : state->study.parts[part].result.rows) {
    if ((row.on_front && !row.is_thinned) || !only_front)
      rows.emplace_back(detail::RowState{state->context, state, state->study.metrics, row});
  }
  return rows;
}

/// `pick` gives the table that is written.
Report report_of(const std::shared_ptr<const detail::SearchState>& state,
                 const Table& (*pick)(const FrontReport&), bool shows_rivals = false) {
  FrontReport report = detail::whole_report(state->study);
  Table table = pick(report);
  const auto overview = [state](const FrontReport& own) {
    return study_overview(state->study, own, detail::advice_of(*state, true),
                          {state->study.has_all, state->study.has_by_family});
  };
  return detail::front_forms(state->context,
                             {std::move(report), std::move(table), overview, state, false, shows_rivals});
}

}  // namespace

Answer::Answer(std::shared_ptr<const detail::SearchState> state, size_t index)
    : state_(std::move(state)), index_(index) {
  const Study::Part& part = state_->study.parts[index];
  name = part.name;
  is_incomplete = part.result.is_incomplete;
  hidden = std::ranges::count(part.result.rows, true, &topofront::Row::is_thinned);
  front_size = std::ranges::count(part.result.rows, true, &topofront::Row::on_front) - hidden;
  notes = state_->notes[index];
  if (state_->scenarios.empty()) return;
  const Scenario& scenario = state_->scenarios[index];
  const std::string lacks = catalogue_summary(scenario, part.result.statistics);
  summary = search_summary(scenario, part.result.statistics) + lacks;
  short_summary = search_summary_line(part.result.statistics) + "\n" + lacks;
  for (size_t i = 0; i < scenario.selections.size(); ++i) {
    const topofront::Tally& tally = part.result.statistics.families[i];
    tallies.push_back({scenario.selections[i].family->name(), tally.rejected, tally.pruned, tally.feasible,
                       tally.on_front, tally.ranges});
  }
}

std::vector<Row> Answer::front() const { return rows_of(state_, index_, true); }

std::vector<Row> Answer::rows() const { return rows_of(state_, index_, false); }

std::optional<Row> Answer::baseline() const {
  const std::optional<JudgedRow>& judged = state_->study.parts[index_].baseline;
  if (!judged) return {};
  return Row(detail::RowState{state_->context, state_, state_->study.metrics, judged->row});
}

SearchResult::SearchResult(std::shared_ptr<const detail::SearchState> state)
    : has_all(state->study.has_all),
      has_by_family(state->study.has_by_family),
      cache_reused(state->record.cache_reused),
      cache_stored(state->record.cache_stored),
      state_(std::move(state)) {
  for (size_t i = 0; i < state_->study.parts.size(); ++i) {
    const Notes& own = answers.emplace_back(state_, i).notes;
    notes.insert(notes.end(), own.begin(), own.end());
  }
  if (state_->study.is_incomplete())
    caveat =
        notes.emplace_back(Note{Note::Level::alert, Note::Topic::answer, incomplete_text(state_->study)});
}

Report SearchResult::report() const {
  return report_of(state_, [](const FrontReport& all) -> const Table& { return all.front; });
}

Report SearchResult::full_report() const {
  return report_of(state_, [](const FrontReport& all) -> const Table& {
    return all.feasible ? *all.feasible : all.front;
  });
}

Report SearchResult::family_report() const {
  if (!has_by_family)
    throw InputError("the families' fronts were not searched; set by_family in the search's options");
  return report_of(
      state_, [](const FrontReport& all) -> const Table& { return *all.by_family; }, true);
}

Report SearchResult::price_report() const {
  std::vector<std::pair<std::string, std::vector<PriceContest>>> contests;
  const std::vector<Asked> asked = detail::whole_report(state_->study).asked;
  for (size_t i = 0; i < asked.size(); ++i)
    contests.emplace_back(asked[i].scenario, detail::prices_of(*state_, i, true).contests);
  return Report(detail::ReportState{flip_table(contests)});
}

std::vector<std::vector<BriefLine>> SearchResult::briefs() const {
  Overview overview = study_overview(state_->study, detail::whole_report(state_->study),
                                     detail::advice_of(*state_, false), {.by_family = has_by_family});
  write_briefs(overview);
  std::vector<std::vector<BriefLine>> all;
  for (const ScenarioView& view : overview.views) {
    all.emplace_back();
    for (const auto& [heading, text] : view.brief) all.back().push_back({heading, text});
  }
  return all;
}

void SearchResult::write_shard(std::ostream& out) const {
  topofront::write_shard(state_->study, detail::brought_for_merge(*state_), out);
}

void SearchResult::write_summary(std::ostream& out) const {
  if (state_->scenarios.empty())
    throw InputError("a merge has no summary; write that of each shard's search");
  write_run_summary(state_->study, state_->scenarios, state_->record, out);
}

}  // namespace topofront::api
