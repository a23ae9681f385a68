#include "api/internal/advice.hpp"

#include <algorithm>

#include "api/internal/call.hpp"
#include "reports/prose/summary.hpp"
#include "search/decision/decide.hpp"
#include "search/decision/judge.hpp"

namespace topofront::api::detail {
namespace {

const std::vector<JudgedRow>& misses_of(const SearchState& state, size_t part) {
  return state.later.at(part).misses.get([&] {
    const topofront::SearchResult& result = state.study.parts[part].result;
    std::vector<JudgedRow> misses;
    if (state.scenarios.empty() || !result.rows.empty() || result.is_incomplete) return misses;
    const Scenario& scenario = state.scenarios[part];
    Call call(state.context);
    Settings settings = call.settings();
    settings.store = call.cache();
    const topofront::SearchOptions options = call.watched({.deadline = state.deadline});
    call.run([&] {
      for (const topofront::Design& design : nearest_designs(scenario, settings, options))
        misses.push_back(judge(scenario, design, state.study.metrics, settings, options));
    });
    call.check_cancelled();
    std::erase_if(misses, [](const JudgedRow& miss) { return miss.broken.empty(); });  // time ran out
    return misses;
  });
}

}  // namespace

FrontReport whole_report(const Study& study) {
  if (study.shard.count > 1)
    throw InputError("a shard's rows are not the front; write each shard's file, and report their merge");
  FrontReport report = study_report(study);
  for (size_t i = 0; i < study.parts.size(); ++i) {
    const Study::Part& part = study.parts[i];
    std::vector<std::string> notes = unproved_notes(study, part);
    report.asked[i].cautions = caution_notes(study, part);
    std::ranges::copy(report.asked[i].cautions, std::back_inserter(notes));
    for (std::string& note : notes)
      report.about.emplace_back(part.name.empty() ? "caution" : "caution in " + part.name, std::move(note));
  }
  return report;
}

const std::vector<PriceContest>& contests_of(const SearchState& state, size_t part, bool in_full) {
  const SearchState::Later& later = state.later.at(part);
  if (in_full) later.has_full_contests = true;
  in_full = later.has_full_contests;
  return later.contests[in_full ? 1 : 0].get([&] {
    Call call(state.context);
    const auto next_cheapest = [&](const topofront::Row& row) -> std::optional<topofront::Row> {
      if (state.scenarios.empty()) return {};
      Settings settings = call.settings();
      settings.store = call.cache();
      return cheapest_above(
          state.scenarios[part], state.study, row, state.context->registry, settings,
          call.watched({.max_work = in_full ? kEndlessWork : kSecondOfWork / 2, .deadline = state.deadline}));
    };
    auto contests = call.run([&] {
      return price_contests(state.study.metrics, state.study.parts[part], call.settings(), next_cheapest);
    });
    call.check_cancelled();
    return contests;
  });
}

std::vector<Advice> advice_of(const SearchState& state, bool in_full) {
  std::vector<Advice> advice;
  for (size_t i = 0; i < state.study.parts.size(); ++i)
    advice.push_back(
        {in_full ? misses_of(state, i) : std::span<const JudgedRow>(), contests_of(state, i, in_full)});
  return advice;
}

}  // namespace topofront::api::detail
