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
    if (!result.rows.empty() || result.is_incomplete) return misses;
    if (state.scenarios.empty()) return state.study.parts[part].misses;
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

/// Nothing if it is not known. A search in haste is capped by its work, so every shard finds the same.
std::optional<RunnerUp> runner_up_of(const SearchState& state, size_t part, const Rational& price, bool in_full) {
  if (state.scenarios.empty()) {
    const std::optional<RunnerUp>& brought = state.study.parts[part].runner_up;
    return brought && brought->above == price ? brought : std::nullopt;
  }
  Call call(state.context);
  Settings settings = call.settings();
  settings.store = call.cache();
  const topofront::SearchOptions options =
      call.watched({.max_work = in_full ? kEndlessWork : kSecondOfWork / 2, .deadline = state.deadline});
  auto found = call.run([&] {
    return find_runner_up(state.scenarios[part], state.study, price, state.context->registry, settings, options);
  });
  call.check_cancelled();
  return found;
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

const PriceAdvice& prices_of(const SearchState& state, size_t part, bool in_full) {
  const SearchState::Later& later = state.later.at(part);
  if (in_full) later.has_full_prices = true;
  in_full = later.has_full_prices;
  return later.prices[in_full ? 1 : 0].get([&] {
    const Study::Part& own = state.study.parts[part];
    const std::optional<Rational> price = only_price(state.study.metrics, own);
    const auto runner_up = price ? runner_up_of(state, part, *price, in_full) : std::nullopt;
    const topofront::Row* behind = runner_up && runner_up->row ? &*runner_up->row : nullptr;
    Call call(state.context);
    auto contests = call.run([&] { return price_contests(state.study.metrics, own, call.settings(), behind); });
    call.check_cancelled();
    return PriceAdvice{std::move(contests), price && !runner_up};
  });
}

std::vector<Advice> advice_of(const SearchState& state, bool with_misses) {
  std::vector<Advice> advice;
  for (size_t i = 0; i < state.study.parts.size(); ++i)
    advice.push_back(
        {with_misses ? misses_of(state, i) : std::span<const JudgedRow>(), prices_of(state, i, false)});
  return advice;
}

Study study_for_merge(const SearchState& state) {
  Study study = state.study;
  for (size_t i = 0; i < study.parts.size(); ++i) {
    Study::Part& part = study.parts[i];
    // If the whole has no front, nor has the first shard; and if it is one point, so is some shard's.
    if (study.shard.index == 0) part.misses = misses_of(state, i);
    if (const std::optional<Rational> price = only_price(study.metrics, part))
      part.runner_up = runner_up_of(state, i, *price, false);
  }
  return study;
}

}  // namespace topofront::api::detail
