#include "api/internal/advice.hpp"

#include <algorithm>

#include "api/internal/call.hpp"
#include "reports/prose/notes.hpp"
#include "search/decision/decide.hpp"
#include "search/decision/judge.hpp"
#include "search/diagnosis/nearest_miss.hpp"

namespace topofront::api::detail {
namespace {

/// Advice that nobody asked for must not fail a search, as when it meets a design that memory cannot hold.
template <typename Hunt>
std::invoke_result_t<Hunt> if_possible(const Hunt& hunt) {
  try {
    return hunt();
  } catch (const InputError&) {
    return {};
  } catch (const RunError&) {
    return {};  // the caller checks for cancellation
  }
}

/// One of them may miss nothing, if its size was not sampled.
std::vector<JudgedRow> judged_misses(Scenario scenario, const Study& study, const Settings& settings,
                                     const topofront::SearchOptions& options) {
  scenario.report_metrics.clear();  // as for any design that is off the front
  std::vector<JudgedRow> misses;
  for (const topofront::Design& design : nearest_designs(scenario, settings, options)) {
    auto judged =
        if_possible([&] { return std::optional(judge(scenario, design, study.metrics, settings, options)); });
    if (options.must_stop()) return {};
    if (judged) misses.push_back(*std::move(judged));
  }
  return misses;
}

const std::vector<JudgedRow>& misses_of(const SearchState& state, size_t part) {
  return state.later.at(part).misses.get([&] {
    const topofront::SearchResult& result = state.study.parts[part].result;
    if (!result.rows.empty() || result.is_incomplete) return std::vector<JudgedRow>();
    if (state.scenarios.empty()) return state.study.parts[part].brought.misses;
    Call call(state.context);
    const Settings settings = call.cached_settings();
    const topofront::SearchOptions options = call.watched({.deadline = state.deadline});
    const auto hunt = [&] { return judged_misses(state.scenarios[part], state.study, settings, options); };
    std::vector<JudgedRow> misses = call.run([&] { return if_possible(hunt); });
    call.check_cancelled();
    return misses;
  });
}

/// Nothing if it is not known. A search in haste is capped by its work, so every shard finds the same.
std::optional<RunnerUp> runner_up_of(const SearchState& state, size_t part, const Rational& price,
                                     bool in_full) {
  if (state.scenarios.empty()) {
    const std::optional<RunnerUp>& brought = state.study.parts[part].brought.runner_up;
    return brought && brought->above == price ? brought : std::nullopt;
  }
  Call call(state.context);
  const Settings settings = call.cached_settings();
  const topofront::SearchOptions options =
      call.watched({.max_work = in_full ? kEndlessWork : kSecondOfWork / 2, .deadline = state.deadline});
  const auto hunt = [&] {
    return find_runner_up(state.scenarios[part], state.study, price, state.context->registry, settings,
                          options);
  };
  auto found = call.run([&] { return in_full ? hunt() : if_possible(hunt); });
  call.check_cancelled();
  return found;
}

bool is_out_of_time(const SearchState& state, const Study::Part& part) {
  return part.result.is_incomplete || part.brought.ran_out_of_time ||
         (state.deadline && Clock::now() >= *state.deadline);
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
  in_full = in_full || later.has_full_prices;
  const PriceAdvice& found = later.prices[in_full ? 1 : 0].get([&] {
    const Study::Part& own = state.study.parts[part];
    const std::set<Rational> prices = front_prices(state.study.metrics, own);
    const auto runner_up =
        prices.size() == 1 ? runner_up_of(state, part, *prices.begin(), in_full) : std::nullopt;
    const topofront::Row* behind = runner_up && runner_up->row ? &*runner_up->row : nullptr;
    Call call(state.context);
    PriceAdvice advice{
        call.run([&] { return price_contests(state.study.metrics, own, call.settings(), behind, in_full); })};
    call.check_cancelled();
    if (prices.size() != 1 || runner_up) return advice;
    const bool is_late = is_out_of_time(state, own);
    advice.lack = is_late ? PriceAdvice::Lack::time : PriceAdvice::Lack::long_search;
    if (is_late && in_full)
      call.tell({Note::Level::alert, Note::Topic::run,
                 "warning: the time limit stopped the search for the runner-up, so the price flips lack it",
                 own.name});
    return advice;
  });
  if (in_full) later.has_full_prices = true;
  return found;
}

std::vector<Advice> advice_of(const SearchState& state, bool with_misses) {
  std::vector<Advice> advice;
  for (size_t i = 0; i < state.study.parts.size(); ++i)
    advice.push_back(
        {with_misses ? misses_of(state, i) : std::span<const JudgedRow>(), prices_of(state, i, false)});
  return advice;
}

std::vector<Brought> brought_for_merge(const SearchState& state) {
  const Study& study = state.study;
  std::vector<Brought> brought(study.parts.size());
  for (size_t i = 0; i < study.parts.size(); ++i) {
    const std::set<Rational> prices = front_prices(study.metrics, study.parts[i]);
    // If the whole has no front, nor has the first shard. If it has one price and up to two objectives, it is
    // one point, which is all of some shard's front.
    if (study.shard.index == 0) brought[i].misses = misses_of(state, i);
    if (prices.size() == 1 || (!prices.empty() && study.parts[i].objectives.size() > 2)) {
      brought[i].runner_up = runner_up_of(state, i, *prices.begin(), false);
      brought[i].ran_out_of_time = !brought[i].runner_up && is_out_of_time(state, study.parts[i]);
    }
  }
  return brought;
}

}  // namespace topofront::api::detail
