#include "api/search_result.hpp"

#include <algorithm>

#include "api/internal/front_forms.hpp"
#include "api/internal/search_state.hpp"
#include "api/internal/states.hpp"
#include "reports/prose/summary.hpp"
#include "search/study/study_file.hpp"

namespace topofront::api {
namespace {

std::vector<Row> rows_of(const std::shared_ptr<const detail::SearchState>& state, size_t part,
                         bool only_front) {
  std::vector<Row> rows;
  for (const topofront::Row& row : state->study.parts[part].result.rows) {
    if (row.on_front || !only_front)
      rows.emplace_back(detail::RowState{state->context, state, state->study.metrics, row});
  }
  return rows;
}

FrontReport whole_report(const Study& study) {
  if (study.shard.count > 1)
    throw InputError("a shard's rows are not the front; write each shard's file, and report their merge");
  FrontReport report = study_report(study);
  for (const Study::Part& part : study.parts) {
    std::vector<std::string> notes = unproved_notes(study, part);
    std::ranges::move(caution_notes(study, part), std::back_inserter(notes));
    for (std::string& note : notes)
      report.about.emplace_back(part.name.empty() ? "caution" : "caution in " + part.name, std::move(note));
  }
  return report;
}

}  // namespace

Answer::Answer(std::shared_ptr<const detail::SearchState> state, size_t index)
    : state_(std::move(state)), index_(index) {
  const Study::Part& part = state_->study.parts[index];
  name = part.name;
  is_incomplete = part.result.is_incomplete;
  front_size = std::ranges::count(part.result.rows, true, &topofront::Row::on_front);
  notes = state_->notes[index];
  if (state_->scenarios.empty()) return;
  const Scenario& scenario = state_->scenarios[index];
  summary = search_summary(scenario, part.result.statistics);
  for (size_t i = 0; i < scenario.selections.size(); ++i) {
    const topofront::Tally& tally = part.result.statistics.families[i];
    tallies.push_back({scenario.selections[i].family->name(), tally.rejected, tally.pruned, tally.feasible,
                       tally.on_front, tally.ranges});
  }
}

std::vector<Row> Answer::front() const { return rows_of(state_, index_, true); }

std::vector<Row> Answer::rows() const { return rows_of(state_, index_, false); }

SearchResult::SearchResult(std::shared_ptr<const detail::SearchState> state)
    : has_all(state->study.has_all),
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
  return detail::front_forms(state_->context, whole_report(state_->study), false, state_);
}

Report SearchResult::full_report() const {
  return detail::front_forms(state_->context, whole_report(state_->study), true, state_);
}

void SearchResult::write_shard(std::ostream& out) const { topofront::write_shard(state_->study, out); }

void SearchResult::write_summary(std::ostream& out) const {
  if (state_->scenarios.empty())
    throw InputError("a merge has no summary; write that of each shard's search");
  write_run_summary(state_->study, state_->scenarios, state_->record, out);
}

}  // namespace topofront::api
