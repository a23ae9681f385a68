// topofront search: a constraint file in, its Pareto front out.
#include <fmt/format.h>

#include <chrono>

#include "api/diagnose.hpp"
#include "api/dry_run.hpp"
#include "api/search.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "cli/shard_option.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

api::SearchOptions search_options(const Given& given, std::chrono::steady_clock::time_point start) {
  return {.keep_all = given.has("--all"),
          .prune = !given.has("--no-prune"),
          .verify = given.has("--verify"),
          .time_limit = given.duration("--time-limit"),
          .shard = given.has("--shard") ? parse_shard_option(given.one("--shard")) : api::Shard{},
          .hashes_inputs = given.has("--summary"),
          .start = start,
          .by_family = given.has("--by-family")};
}

void check_search_outputs(const Given& given, const api::Shard& shard, const Outputs& outputs) {
  std::vector<std::string> paths = outputs.search_paths();
  if (!given.has("--shard")) {
    outputs.check_search();
  } else if (given.has("--price-flips")) {
    throw InputError("a shard does not know the cheapest design; give --price-flips to merge");
  } else if (paths.empty()) {
    throw InputError("a shard is written to a file, for merge to read; add -o 'part-{shard}.shard'");
  }
  for (const std::string& path : given.has("--shard") ? paths : std::vector<std::string>()) {
    if (const auto stored = api::shard_in(path))
      protect_other_shard(given.one("--shard"), shard, *stored, path);
  }
  if (given.has("--summary")) paths.push_back(given.one("--summary"));
  outputs.check(paths);
}

void write_result(const Given& given, const api::SearchResult& result, Session& session) {
  Outputs& to = session.outputs;
  std::vector<Output> outputs;
  if (given.has("--shard")) {
    for (const std::string& path : to.search_paths())
      outputs.push_back({path, [&](std::ostream& out) { result.write_shard(out); }});
  } else {
    outputs = to.of(result);
  }
  if (given.has("--summary"))
    outputs.push_back({given.one("--summary"), [&](std::ostream& out) { result.write_summary(out); }});
  to.write(outputs, [&] {
    if (!given.has("--shard")) session.console.show_briefs(result);
  });
}

/// A shard that has nothing feasible is no failure: the others may.
ExitCode summarize(const Given& given, const api::SearchResult& result, const api::SearchOptions& options,
                   Console& console) {
  const bool is_shard = given.has("--shard");
  ExitCode code = kDone;
  for (const api::Answer& answer : result.answers) {
    console.note(answer.name.empty() ? "\n" : fmt::format("\nscenario {}", quote(answer.name)));
    console.show(answer.notes, api::Note::Topic::prices);
    console.note(Console::is_terminal() && !given.has("--counts") ? answer.short_summary : answer.summary);
    console.show(answer.notes, api::Note::Topic::answer);
    if (is_shard || answer.is_incomplete) continue;
    if (answer.front_size == 0) code = kInfeasible;
    if (answer.front_size == 0 || !console.is_quiet())
      console.show(api::diagnose(answer, options).notes, api::Note::Topic::answer);
  }
  if (!result.caveat) return code;
  console.show(*result.caveat);
  return kIncomplete;
}

ExitCode run_search(const Given& given, Session& session) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<api::Query> queries = session.queries();
  const api::SearchOptions options = search_options(given, start);
  if (given.has("--dry-run")) {
    // The counts go to standard output: -o names where a front would go, and must keep what it holds.
    session.outputs.write(session.outputs.of(api::dry_run(session.context, queries, options).report, {}));
    return kDone;
  }
  check_search_outputs(given, options.shard, session.outputs);
  const api::SearchResult result = api::search(session.context, queries, options);
  write_result(given, result, session);
  if (given.has("--cache"))
    session.console.note(fmt::format("cache: reused {}, and computed {}",
                                     counted(result.cache_reused, "result"),
                                     with_commas(result.cache_stored)));
  return summarize(given, result, options, session.console);
}

}  // namespace

Command search_command() {
  return {"search", "Find the Pareto front of a constraint file",
          "examples/radix64.toml -o front.csv --all feasible.csv",
          joined({{{"FILE", "", "A TOML constraint file, or a table of scenarios; - for standard input"},
                   output_option(".html, .svg"),
                   {"--all", "FILE", "Also write every feasible design, with a column on_front"},
                   {"--by-family", "FILE", "Also write each family's own front, or else its nearest miss"},
                   price_flips_option(),
                   {"--baseline", "DESIGN",
                    "Compare with this design, such as file:installed.csv, or with the best of a family, "
                    "such as fattree"},
                   {"--tolerance", "X",
                    "Show only so many rows that each other has one within this share, such as 2%, in every "
                    "objective"}},
                  setting_options(),
                  {cache_option(),
                   {"--shard", "I/N|auto",
                    "Do share I, from 0, of the work, for merge; {shard} in a file name becomes I"},
                   {"--summary", "FILE", "Record the version, input hashes, counts and times as JSON"},
                   {"--time-limit", "TIME",
                    "Stop after 30s, 10m, 2h or the like, and write the front so far, marked incomplete"},
                   flag("--counts",
                        "On a terminal too, give the counts of each family, and not only their totals"),
                   flag("--dry-run", "Count the candidates of each family, and stop"),
                   flag("--no-prune", "Use no bounds: evaluate every candidate; the front is the same"),
                   flag("--verify", "Rebuild each front design that fits in memory, and check it by BFS")},
                  reading_options()}),
          run_search};
}

}  // namespace topofront
