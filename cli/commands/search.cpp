// topofront search: a constraint file in, its Pareto front out.
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <chrono>

#include "cli/session.hpp"
#include "cli/shard_option.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "reports/prose/summary.hpp"
#include "reports/tables/study_report.hpp"
#include "search/effort.hpp"
#include "search/study/study_file.hpp"
#include "search/survey.hpp"

namespace topofront {
namespace {

/// A search that prunes nothing says so beforehand if it expects to take longer than this.
constexpr double kLongSeconds = 60;

template <typename Notes>
void print_notes(Session& session, const Scenario& scenario, const Notes& notes) {
  const std::string prefix = scenario.name.empty() ? "" : fmt::format("scenario {}: ", quote(scenario.name));
  for (const std::string_view note : notes)
    session.note(fmt::format("{}{}{}", prefix, note.starts_with("warning") ? "" : "note: ", note));
}

/// The counts go to standard output: -o names where a front would go, and must keep what it holds.
ExitCode dry_run(const std::vector<Scenario>& scenarios, const SearchOptions& options, Session& session) {
  std::vector<std::vector<Cell>> rows;
  bool has_estimates = false;
  for (const Scenario& scenario : scenarios) {
    const Candidates candidates(scenario);
    const Settings settings = scenario.settings(session.settings());
    const Survey found = survey(candidates, settings, options);
    print_notes(session, scenario, scenario.notes);
    print_notes(session, scenario, found.notes);
    const std::vector<Census> counts = census(candidates, settings);
    for (size_t i = 0; i < counts.size(); ++i) {
      rows.push_back({{scenario.name},
                      {scenario.selections[i].family->name()},
                      Cell::of(counts[i].candidates),
                      {counts[i].estimated ? "candidates" : ""}});
      has_estimates = has_estimates || counts[i].estimated;
    }
  }
  std::vector<Column> columns = {{"scenario"}, {"family"}, {"candidates"}, {"estimated"}};
  const auto trim_row = [&](auto& row) {
    if (!has_estimates) row.pop_back();
    if (scenarios[0].name.empty()) row.erase(row.begin());
  };
  trim_row(columns);
  std::for_each(rows.begin(), rows.end(), trim_row);
  session.write(session.outputs(Table::of(columns, std::move(rows)), {}));
  return kDone;
}

/// A shard that has nothing feasible is no failure: the others may.
ExitCode summarize(const std::vector<Scenario>& scenarios, const Study& study, bool is_shard,
                   const SearchOptions& options, Session& session) {
  ExitCode code = kDone;
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const Scenario& scenario = scenarios[i];
    const SearchResult& result = study.parts[i].result;
    session.note(scenario.name.empty() ? "\n" : fmt::format("\nscenario {}", quote(scenario.name)));
    session.note_prices(scenario.model, scenario.columns());
    session.note(search_summary(scenario, result.statistics));
    print_notes(session, scenario, result.notes);
    print_notes(session, scenario, unproved_notes(scenario, result.rows, study.metrics));
    if (result.statistics.met_empty) {
      print_notes(
          session, scenario,
          std::array{"some designs have no value for a constraint or an objective; an empty value fails the "
                     "constraint, and ranks last in the objective"});
    }
    if (is_shard || result.is_incomplete) continue;
    if (result.rows.empty()) {
      session.alert(infeasible_summary(scenario, result.statistics,
                                       nearest_misses(scenario, session.settings(), options)));
      code = kInfeasible;
    } else if (!session.is_quiet()) {
      const std::string notes = recall_notes(scenario, session.settings(), options, [&] {
        return hair_notes(hair_misses(scenario, result.rows, study.metrics, session.settings(), options));
      });
      print_notes(session, scenario, split(notes, "\n"));
    }
  }
  if (!study.is_incomplete()) return code;
  session.alert(incomplete_text(study));
  return kIncomplete;
}

void check_search_outputs(const Given& given, const Session& session) {
  std::vector<std::string> paths = session.report_paths();
  if (!given.has("--shard")) {
    session.check_table_outputs(paths, {"html", "svg"});
  } else if (paths.empty()) {
    throw InputError("a shard is written to a file, for merge to read; add -o 'part-{shard}.shard'");
  }
  for (const std::string& path : given.has("--shard") ? paths : std::vector<std::string>()) {
    if (const auto stored = stored_shard(path))
      protect_other_shard(given.one("--shard"), parse_shard_option(given.one("--shard")), *stored, path);
  }
  if (given.has("--summary")) paths.push_back(given.one("--summary"));
  session.check_outputs(paths);
}

SearchOptions search_options(const Given& given, Session& session, Clock::time_point start) {
  SearchOptions options{.prune = !given.has("--no-prune"),
                        .keep_all = given.has("--all"),
                        .shard = given.has("--shard") ? parse_shard_option(given.one("--shard")) : Shard{},
                        .progress = session.progress()};
  if (given.has("--time-limit")) {
    const std::optional<Rational> seconds = parse_duration(given.one("--time-limit"));
    if (!seconds || *seconds == 0)
      throw InputError(fmt::format("--time-limit takes a time such as 30s, 10m or 2h, not {}",
                                   quote(given.one("--time-limit"))));
    options.deadline =
        start + std::chrono::milliseconds((std::min<Rational>(*seconds, 1'000'000'000) * 1000).ceil());
  }
  options.forecast = [&session, flag = options.prune ? "--all" : "--no-prune", shards = options.shard.count](
                         double designs, Work work) {
    const double seconds =
        work / kSecondOfWork / static_cast<double>(shards * tbb::this_task_arena::max_concurrency());
    if (seconds < kLongSeconds) return;
    session.note(fmt::format(
        "warning: {0} prunes nothing, so about {1} designs must be evaluated, which may take up to {2}{3}. "
        "The front alone is usually far quicker: leave out {0}, tighten the constraints, or set "
        "--time-limit",
        flag, roughly(designs), duration_text(seconds), shards > 1 ? " in each shard" : ""));
  };
  return options;
}

void verify_rows(const SearchResult& result, const Study& study, const SearchOptions& options,
                 Session& session) {
  Settings settings = session.settings();
  const Effort effort(options);
  settings.tick = [&](Count /*done*/, Count /*total*/) { effort.check(); };
  try {
    session.note(verification_summary(verify(result.rows, study.metrics, settings, options.progress)));
  } catch (const Stopped&) {
    session.alert("warning: the time limit stopped --verify, so the front is not verified");
  }
}

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

ExitCode run_search(const Given& given, Session& session) {
  const auto start = Clock::now();
  RunRecord record{.started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                   .seed = session.settings().seed,
                   .threads = tbb::this_task_arena::max_concurrency()};
  const std::vector<Scenario> scenarios = session.scenarios();
  const SearchOptions options = search_options(given, session, start);
  if (given.has("--dry-run")) return dry_run(scenarios, options, session);
  check_search_outputs(given, session);
  for (const std::string& path : given.has("--summary") ? session.inputs() : std::vector<std::string>()) {
    if (std::string sum = file_digest(path); !sum.empty()) record.inputs[path] = std::move(sum);
  }
  // A bad last row of a table should not cost the work of all the rows before it. With a cache it cannot.
  for (size_t i = 1; i < scenarios.size() && !given.has("--cache") && !options.is_overdue(); ++i)
    survey(Candidates(scenarios[i]), scenarios[i].settings(session.settings()),
           {.prune = options.prune, .keep_all = options.keep_all});
  const std::shared_ptr<const Cache> cache = session.open_cache();

  Study study = plan_study(given.one("FILE"), scenarios, session.registry(), session.settings(), options);
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const auto begun = Clock::now();
    print_notes(session, scenarios[i], scenarios[i].notes);
    const SearchResult& result = study.parts[i].result =
        answer(scenarios[i], study, session.registry(), session.settings(), options);
    if (given.has("--verify")) verify_rows(result, study, options, session);
    record.scenario_seconds.push_back(seconds_since(begun));
  }

  std::vector<Output> outputs;
  if (given.has("--shard")) {
    for (const std::string& path : session.report_paths())
      outputs.push_back({path, [&](std::ostream& out) { write_shard(study, out); }});
  } else {
    outputs = session.study_outputs(study);
  }
  record.seconds = seconds_since(start);
  record.cache_reused = cache ? cache->reused() : 0;
  record.cache_stored = cache ? cache->stored() : 0;
  if (given.has("--summary"))
    outputs.push_back({given.one("--summary"),
                       [&](std::ostream& out) { write_run_summary(study, scenarios, record, out); }});
  session.write(outputs);
  if (cache)
    session.note(fmt::format("cache: reused {}, and computed {}", counted(record.cache_reused, "result"),
                             with_commas(record.cache_stored)));
  return summarize(scenarios, study, given.has("--shard"), options, session);
}

}  // namespace

Command search_command() {
  return {"search",
          "Find the Pareto front of a constraint file",
          "examples/radix64.toml -o front.csv --all feasible.csv",
          {{"FILE", "", "A TOML constraint file, or a CSV table of scenarios"},
           output_option(".html, .svg"),
           {"--all", "FILE", "Also write every feasible design, with a column on_front"},
           capacity_option(),
           catalogue_option(),
           floor_option(),
           cache_option(),
           {"--shard", "I/N|auto", "Do one share of the work, for merge; {shard} in a file name becomes I"},
           {"--summary", "FILE", "Record the version, input hashes, counts and times as JSON"},
           {"--time-limit", "TIME",
            "Stop after 30s, 10m, 2h or the like, and write the front so far, marked incomplete"},
           flag("--dry-run", "Count the candidates of each family, and stop"),
           flag("--no-prune", "Use no bounds: evaluate every candidate; the front is the same"),
           flag("--verify", "Rebuild each front design that fits in memory, and check it by BFS")},
          run_search};
}

}  // namespace topofront
