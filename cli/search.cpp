// topofront search: a constraint file in, its Pareto front out.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/session.hpp"
#include "engine/text.hpp"
#include "reports/design_table.hpp"
#include "reports/summary.hpp"
#include "search/candidates.hpp"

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

/// The columns that serve every scenario.
DesignReport blank_report(const std::vector<Scenario>& scenarios, const Registry& registry) {
  DesignReport report;
  std::vector<const Metric*> named;
  for (const Scenario& scenario : scenarios) {
    for (const Metric* metric : scenario.named_metrics()) named.push_back(metric);
    for (const Objective& objective : scenario.objectives) report.emphasized.push_back(objective.metric);
  }
  report.metrics = metric_columns(named);
  for (const auto& family : registry.families()) {
    const auto searches_it = [&](const Scenario& scenario) {
      return std::any_of(scenario.selections.begin(), scenario.selections.end(),
                         [&](const Selection& s) { return s.family == family.get(); });
    };
    if (std::any_of(scenarios.begin(), scenarios.end(), searches_it)) report.families.push_back(family.get());
  }
  report.with_scenario = !scenarios[0].name.empty();
  return report;
}

void write_reports(DesignReport front, const std::vector<Scenario>& scenarios,
                   const std::vector<SearchResult>& results, const Given& given, Session& session) {
  DesignReport all = front;
  all.with_on_front = true;
  for (size_t i = 0; i < scenarios.size(); ++i) {
    for (const Row& row : results[i].rows) {
      all.lines.push_back({&row, scenarios[i].name});
      if (row.on_front) front.lines.push_back(all.lines.back());
    }
  }
  FrontReport report{
      fmt::format("Pareto front of {}", std::filesystem::path(given.one("FILE")).filename().string()),
      design_table(std::move(front))};
  if (given.has("--all")) report.feasible = design_table(std::move(all));
  describe_search(report, scenarios);
  const Forms forms = session.front_forms(report);
  std::vector<Output> outputs;
  const bool all_takes_stdout = given.has("--all") && given.one("--all") == "-" && !given.has("--output");
  if (!all_takes_stdout) outputs = session.outputs(report.front, given.all("--output"), forms);
  if (given.has("--all")) outputs.push_back(session.outputs(report.all(), {given.one("--all")}, forms)[0]);
  session.write(outputs);
}

ExitCode summarize(const std::vector<Scenario>& scenarios, const std::vector<SearchResult>& results,
                   Session& session) {
  ExitCode code = kDone;
  for (size_t i = 0; i < scenarios.size(); ++i) {
    const Scenario& scenario = scenarios[i];
    session.note(scenario.name.empty() ? "\n" : fmt::format("\nscenario {}", quote(scenario.name)));
    session.note(search_summary(scenario, results[i].statistics));
    print_notes(session, scenario, results[i].notes);
    if (!results[i].rows.empty()) continue;
    session.alert(
        infeasible_summary(scenario, results[i].statistics, nearest_misses(scenario, session.settings())));
    code = kInfeasible;
  }
  if (std::any_of(results.begin(), results.end(),
                  [](const SearchResult& result) { return result.statistics.met_empty; })) {
    session.note(
        "note: some designs have no value for a constraint or an objective; an empty value fails the "
        "constraint, and ranks last in the objective");
  }
  return code;
}

ExitCode run_search(const Given& given, Session& session) {
  const std::vector<Scenario> scenarios = session.scenarios();
  if (given.has("--dry-run")) return dry_run(scenarios, session);
  std::vector<std::string> paths = given.all("--output");
  if (given.has("--all")) paths.push_back(given.one("--all"));
  session.check_table_outputs(paths, {"html", "svg"});
  // A bad last row of a table should not cost the work of all the rows before it.
  for (size_t i = 1; i < scenarios.size(); ++i) Candidates{scenarios[i], session.settings()};

  DesignReport report = blank_report(scenarios, session.registry());
  const SearchOptions options{
      .prune = !given.has("--no-prune"), .keep_all = given.has("--all"), .progress = session.progress()};
  std::vector<SearchResult> results;
  for (const Scenario& scenario : scenarios) {
    print_notes(session, scenario, scenario.notes);
    results.push_back(search(scenario, report.metrics, session.settings(), options));
    for (const std::string& note : unproved_notes(scenario, results.back().rows, report.metrics))
      results.back().notes.push_back(note);
    if (given.has("--verify"))
      session.note(verification_summary(
          verify(results.back().rows, report.metrics, session.settings(), options.progress)));
  }
  write_reports(report, scenarios, results, given, session);
  session.note_prices(scenarios[0].model, report.metrics);
  return summarize(scenarios, results, session);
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
           flag("--dry-run", "Count the candidates of each family, and stop"),
           flag("--no-prune", "Use no bounds: evaluate every candidate; the front is the same"),
           flag("--verify", "Rebuild each front design that fits in memory, and check it by BFS")},
          run_search};
}

}  // namespace topofront
