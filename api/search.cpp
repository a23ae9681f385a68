#include "api/search.hpp"

#include <fmt/chrono.h>

#include "api/internal/search_plan.hpp"
#include "api/internal/search_state.hpp"
#include "api/internal/states.hpp"
#include "engine/base/digest.hpp"
#include "reports/prose/notes.hpp"
#include "reports/prose/summary.hpp"
#include "search/decision/decide.hpp"
#include "search/effort.hpp"
#include "search/invention/inventions.hpp"
#include "search/study/merge.hpp"
#include "search/study/shard_file.hpp"
#include "search/survey.hpp"

namespace topofront::api {
namespace {

constexpr Count kMemoryPerShardByte = 20;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Answers the scenarios one after another, and keeps the record of the run.
class StudyRun {
 public:
  StudyRun(detail::Call& call, std::vector<Scenario> scenarios, const SearchOptions& given)
      : call_(call),
        given_(given),
        start_(given.start.value_or(Clock::now())),
        options_(detail::search_options(call, given, start_)),
        settings_(call.settings()),
        state_{.context = call.context(), .scenarios = std::move(scenarios)} {}

  detail::SearchState run() {
    RunRecord& record = state_.record;
    record = {
        .started = fmt::format(
            "{:%FT%TZ}", fmt::gmtime(std::time(nullptr) - static_cast<std::time_t>(seconds_since(start_)))),
        .seed = settings_.seed,
        .threads = tbb::this_task_arena::max_concurrency()};
    if (!state_.context->options.cache) survey_later_scenarios();
    const std::shared_ptr<Cache> cache = call_.cache();
    settings_.store = cache;
    const Count reused_before = cache ? cache->reused() : 0;
    const Count stored_before = cache ? cache->stored() : 0;
    const std::vector<bool> has_all_graphs = invent();
    if (given_.hashes_inputs) hash_inputs();
    state_.study = plan_study(state_.scenarios[0].where.file, state_.scenarios, state_.context->registry,
                              settings_, options_, given_.by_family);
    state_.deadline = options_.deadline;
    for (size_t i = 0; i < state_.scenarios.size(); ++i) answer_part(i, has_all_graphs[i]);
    record.seconds = seconds_since(start_);
    record.cache_reused = cache ? cache->reused() - reused_before : 0;
    record.cache_stored = cache ? cache->stored() - stored_before : 0;
    return std::move(state_);
  }

 private:
  /// Whether each scenario got all its graphs. Half of any time that is left is kept for the searches.
  std::vector<bool> invent() {
    topofront::SearchOptions options = options_;
    if (options.deadline) *options.deadline -= (*options.deadline - Clock::now()) / 2;
    std::vector<bool> is_done;
    for (Scenario& scenario : state_.scenarios)
      is_done.push_back(add_inventions(scenario, state_.context->registry, settings_, options));
    return is_done;
  }

  void hash_inputs() {
    std::set<std::string> paths(state_.context->options.plugins.begin(),
                                state_.context->options.plugins.end());
    for (const Scenario& scenario : state_.scenarios) {
      paths.insert(scenario.files.begin(), scenario.files.end());
      if (!scenario.piped_digest.empty()) state_.record.inputs[kStandardInput] = scenario.piped_digest;
    }
    for (const std::string& path : paths) {
      if (std::string sum = file_digest(path); !sum.empty()) state_.record.inputs[path] = std::move(sum);
    }
  }

  /// Without a cache, a last row that is too large would waste the work on all the rows before it.
  void survey_later_scenarios() const {
    for (size_t i = 1; i < state_.scenarios.size() && !options_.must_stop(); ++i) {
      const Scenario& scenario = state_.scenarios[i];
      survey(Candidates(scenario), scenario.settings(settings_),
             {.prune = options_.prune, .keep_all = options_.keep_all});
    }
  }

  void answer_part(size_t index, bool has_all_graphs) {
    const Clock::time_point begun = Clock::now();
    const Scenario& scenario = state_.scenarios[index];
    const auto tell = [&](Note::Topic topic, const std::vector<std::string>& remarks) {
      for (const std::string& remark : remarks) call_.tell(detail::scenario_note(scenario, topic, remark));
    };
    for (const Note& note : detail::input_notes(scenario)) call_.tell(note);
    Study::Part& part = state_.study.parts[index];
    decide(scenario, state_.study, state_.context->registry, settings_, options_, part);
    part.result.is_incomplete = part.result.is_incomplete || !has_all_graphs;
    const topofront::SearchResult& result = part.result;
    call_.check_cancelled();
    if (given_.verify) verify_rows(scenario, result.rows);
    state_.record.scenario_seconds.push_back(seconds_since(begun));

    call_.tell_of_prices(scenario.model, scenario.columns());
    tell(Note::Topic::answer, result.notes);
    tell(Note::Topic::answer, unproved_notes(state_.study, part));
    tell(Note::Topic::run, caution_notes(state_.study, part));
    if (given_.by_family) tell(Note::Topic::answer, absent_family_notes(scenario, part));
    if (result.statistics.met_empty) {
      tell(Note::Topic::answer, {"some designs have no value for a constraint or an objective; an empty "
                                 "value fails the constraint, and ranks last in the objective"});
    }
    state_.notes.push_back(call_.take_notes());
  }

  void verify_rows(const Scenario& scenario, const std::vector<topofront::Row>& rows) {
    Settings timed = scenario.settings(settings_);
    const Effort effort(options_);
    timed.tick = [&](Count /*done*/, Count /*total*/) { effort.check(); };
    try {
      call_.tell({Note::Level::status, Note::Topic::run,
                  verification_summary(verify(rows, state_.study.metrics, timed, options_.progress))});
    } catch (const Stopped&) {
      call_.check_cancelled();
      call_.tell({Note::Level::alert, Note::Topic::run,
                  "warning: the time limit stopped --verify, so the front is not verified"});
    }
  }

  detail::Call& call_;
  const SearchOptions& given_;
  Clock::time_point start_;
  topofront::SearchOptions options_;
  Settings settings_;
  detail::SearchState state_;
};

SearchResult result_of(detail::Call& call, detail::SearchState state) {
  state.later.resize(state.study.parts.size());
  SearchResult result(detail::share(std::move(state)));
  if (result.caveat) call.tell(*result.caveat);
  return result;
}

}  // namespace

SearchResult search(const Context& context, const std::vector<Query>& queries, const SearchOptions& options) {
  detail::Call call(context.state());
  return result_of(
      call, call.run([&] { return StudyRun(call, detail::scenarios_of(context, queries), options).run(); }));
}

SearchResult merge(const Context& context, const std::vector<std::string>& shard_paths) {
  if (shard_paths.empty())
    throw InputError("there is no shard to merge; give every file that the shards wrote");
  detail::Call call(context.state());
  std::vector<std::pair<std::string, Study>> shards;
  shards.reserve(shard_paths.size());
  for (const std::string& path : shard_paths)
    shards.emplace_back(path, parse_shard(read_text_file(path, call.memory() / kMemoryPerShardByte),
                                          context.state()->registry));
  detail::SearchState state{context.state(), call.run([&] { return merge_shards(std::move(shards)); })};
  for (Study::Part& part : state.study.parts) {
    call.run([&] { settle(state.study.metrics, part); });
    for (const std::string& text : part.result.notes)
      call.tell({Note::Level::note, Note::Topic::answer, text, part.name});
    for (const auto& notes : {unproved_notes(state.study, part), caution_notes(state.study, part)}) {
      for (const std::string& text : notes) call.tell({Note::Level::note, Note::Topic::run, text, part.name});
    }
    state.notes.push_back(call.take_notes());
  }
  return result_of(call, std::move(state));
}

std::optional<Shard> shard_in(const std::string& path) {
  const auto stored = stored_shard(path);
  return stored ? std::optional(Shard{stored->index, stored->count}) : std::nullopt;
}

}  // namespace topofront::api
