// topofront search: a constraint file in, its Pareto front out.
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <chrono>

#include "cli/session.hpp"
#include "cli/shard_option.hpp"
#include "engine/digest.hpp"
#include "engine/text.hpp"
#include "reports/study_report.hpp"
#include "reports/summary.hpp"
#include "search/candidates.hpp"
#include "search/study_file.hpp"

namespace topofront {
namespace {

template <typename Notes>
void print_notes(Session& session, const Scenario& scenario, const Notes& notes) {
  const std::string prefix = scenario.name.empty() ? "" : fmt::format("scenario {}: ", quote(scenario.name));
  for (const std::string& note : notes)
    session.note(fmt::format("{}{}{}", prefix, note.starts_with("warning") ? "" : "note: ", note));
}

/// The counts go to standard output: -o names where a front would go, and must keep what it holds.
ExitCode dry_run(const std::vector<Scenario>& scenarios, Session& session) {
  const bool is_table = !scenarios[0].name.empty();
  std::vector<std::vector<Cell>> rows;
  for (const Scenario& scenario : scenarios) {
    const Candidates candidates(scenario, session.settings());
    print_notes(session, scenario, scenario.notes);
    print_notes(session, scenario, candidates.notes());
    const std::vector<Count> counts = candidates.count();
    for (size_t i = 0; i < counts.size(); ++i) {
      rows.push_back({{scenario.selections[i].family->name()}, Cell::of(counts[i])});
      if (is_table) rows.back().insert(rows.back().begin(), {scenario.name});
    }
  }
  std::vector<Column> columns = {{"family"}, {"candidates"}};
  if (is_table) columns.insert(columns.begin(), {"scenario"});
  session.write(session.outputs(Table::of(columns, std::move(rows)), {}));
  return kDone;
}

/// A shard that has nothing feasible is no failure: the others may.
ExitCode summarize(const std::vector<Scenario>& scenarios, const Study& study, bool is_shard,
                   Session& session) {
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
      print_notes(session, scenario,
                  std::array<std::string, 1>{
                      "some designs have no value for a constraint or an objective; an empty value fails the "
                      "constraint, and ranks last in the objective"});
    }
    if (!result.rows.empty() || is_shard) continue;
    session.alert(
        infeasible_summary(scenario, result.statistics, nearest_misses(scenario, session.settings())));
    code = kInfeasible;
  }
  return code;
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

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

ExitCode run_search(const Given& given, Session& session) {
  const auto start = std::chrono::steady_clock::now();
  RunRecord record{.started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                   .seed = session.settings().seed,
                   .threads = tbb::this_task_arena::max_concurrency()};
  const std::vector<Scenario> scenarios = session.scenarios();
  if (given.has("--dry-run")) return dry_run(scenarios, session);
  check_search_outputs(given, session);
  for (const std::string& path : given.has("--summary") ? session.inputs() : std::vector<std::string>()) {
    if (std::string sum = file_digest(path); !sum.empty()) record.inputs[path] = std::move(sum);
  }
  // A bad last row of a table should not cost the work of all the rows before it. With a cache it cannot.
  for (size_t i = 1; i < scenarios.size() && !given.has("--cache"); ++i)
    Candidates{scenarios[i], session.settings()};
  const std::shared_ptr<const Cache> cache = session.open_cache();

  const SearchOptions options{
      .prune = !given.has("--no-prune"),
      .keep_all = given.has("--all"),
      .shard = given.has("--shard") ? parse_shard_option(given.one("--shard")) : Shard{},
      .progress = session.progress()};
  Study study = plan_study(given.one("FILE"), scenarios, session.registry(), session.settings(), options);
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const auto begun = std::chrono::steady_clock::now();
    print_notes(session, scenarios[i], scenarios[i].notes);
    const SearchResult& result = study.parts[i].result =
        answer(scenarios[i], study, session.registry(), session.settings(), options);
    if (given.has("--verify"))
      session.note(
          verification_summary(verify(result.rows, study.metrics, session.settings(), options.progress)));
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
  return summarize(scenarios, study, given.has("--shard"), session);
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
           flag("--dry-run", "Count the candidates of each family, and stop"),
           flag("--no-prune", "Use no bounds: evaluate every candidate; the front is the same"),
           flag("--verify", "Rebuild each front design that fits in memory, and check it by BFS")},
          run_search};
}

}  // namespace topofront
