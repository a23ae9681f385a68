#include "api/diagnose.hpp"

#include "api/internal/call.hpp"
#include "api/internal/search_plan.hpp"
#include "api/internal/search_state.hpp"
#include "api/internal/states.hpp"
#include "api/internal/typed_value.hpp"
#include "engine/base/text.hpp"
#include "reports/prose/summary.hpp"
#include "search/study/answer.hpp"

namespace topofront::api {
namespace {

NearMiss typed_miss(const std::shared_ptr<detail::ContextState>& context, const NearestMiss& miss) {
  NearMiss typed{
      std::string(miss.relaxed.metric->name), miss.relaxed.str(), {}, detail::typed(miss.value), miss.capped};
  if (miss.design) typed.design.emplace(detail::share(detail::DesignState{context, *miss.design}));
  return typed;
}

}  // namespace

Diagnosis diagnose(const Answer& answer, const SearchOptions& limit) {
  const detail::SearchState& state = answer.state();
  const topofront::SearchResult& result = state.study.parts[answer.index()].result;
  if (state.scenarios.empty() || state.study.shard.count > 1 || result.is_incomplete) return {};
  const Scenario& scenario = state.scenarios[answer.index()];
  detail::Call call(state.context);
  const Settings settings = call.cached_settings();
  const topofront::SearchOptions options =
      call.watched({.deadline = detail::deadline_of(limit, limit.start.value_or(Clock::now()))});
  Diagnosis found;
  if (result.rows.empty()) {
    const std::vector<NearestMiss> misses =
        call.run([&] { return nearest_misses(scenario, settings, options); });
    call.check_cancelled();
    for (const NearestMiss& miss : misses) found.misses.push_back(typed_miss(state.context, miss));
    call.tell(
        {Note::Level::alert, Note::Topic::answer, infeasible_summary(scenario, result.statistics, misses)});
  } else {
    const auto hunt = [&] {
      return hair_notes(scenario, hair_misses(scenario, result.rows, state.study.metrics, settings, options));
    };
    const std::string lines = call.run([&] { return recall_notes(scenario, settings, options, hunt); });
    call.check_cancelled();
    for (const std::string_view line : split(lines, "\n"))
      call.tell(detail::scenario_note(scenario, Note::Topic::answer, line));
  }
  found.notes = call.take_notes();
  return found;
}

}  // namespace topofront::api
