// topofront optimize: invents a wiring, or improves one that is installed.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "api/evaluate.hpp"
#include "api/export.hpp"
#include "api/optimize.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "cli/signals.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

/// The exports that file: reads back whole. The first is the default.
const std::vector<std::string> kGraphForms = {"edges", "metis", "mtx", "graphml", "dot", "booksim", "cables"};
/// More changes than this are only written to a file.
constexpr size_t kMostShownChanges = 400;

std::string graph_form(const Given& given, const std::string& path) {
  if (given.has("--to")) return given.choice("--to", kGraphForms);
  const std::string extension = lowercase(std::filesystem::path(path).extension().string());
  if (extension.empty() || extension == ".txt") return "edges";
  if (extension == ".csv" || extension == ".xlsx" || extension == ".json") return "cables";
  for (const api::ExportFormat& format : api::export_formats()) {
    if (format.extension == extension && std::ranges::count(kGraphForms, format.name) > 0) return format.name;
  }
  throw InputError(
      fmt::format("a graph cannot be read back from {}; use .edges, .graphml or .csv, or --to {}",
                  quote(path), join(kGraphForms, "|")));
}

api::OptimizeOptions optimize_options(const Given& given, Session& session) {
  api::OptimizeOptions options{.nodes = given.count("--nodes", 2, kMaxNodes),
                               .degree = given.count("--degree", 1, kMaxNodes),
                               .max_moves = given.count("--max-moves", 0, kMaxNodes),
                               .p = given.count("--p", 1, kMaxNodes),
                               .time_limit = given.duration("--time-limit"),
                               .must_stop = was_interrupted};
  if (given.has("--objective")) options.objective = given.one("--objective");
  if (given.has("--effort")) options.effort = given.number("--effort");
  if (!given.has("--start")) return options;
  std::error_code unseen;
  if (const std::string& start = given.one("--start");
      start.find(':') == std::string::npos && std::filesystem::is_regular_file(start, unseen))
    throw InputError(fmt::format("--start takes a design; write a file's as file:{}", start));
  options.start = session.designs("--start")[0];
  return options;
}

/// A list of cables needs parts. A draft of the graph shows whether they are at hand, before a long run is at
/// stake.
void try_listing_cables(Session& session, api::OptimizeOptions options, const api::ExportOptions& saving) {
  options.effort = 0;
  std::optional<api::Design> draft;
  session.console.drop_notes(true);
  try {
    draft = api::optimize(session.context, options).design;
  } catch (const InputError&) {
    // The run itself either does better, or says what is wrong.
  }
  std::ostream nowhere(nullptr);
  if (draft) api::export_design(session.context, *draft, "cables", nowhere, saving);
  session.console.drop_notes(false);
}

ExitCode run_optimize(const Given& given, Session& session) {
  api::OptimizeOptions options = optimize_options(given, session);
  if (given.has("--changes") && !options.start)
    throw InputError("--changes lists what to change in a design; give that as --start");
  if (!given.has("--output") && !given.has("--changes"))
    throw InputError(
        "say where the graph goes: -o FILE, such as -o network.edges, or -o - for standard output; with "
        "--start, --changes FILE will do");
  const std::string path = given.has("--output") ? given.one("--output") : "";
  const std::string form = graph_form(given, path);
  std::vector<std::string> paths = given.all("--changes");
  session.outputs.check_tables(paths);
  if (given.has("--output")) paths.push_back(path);
  const bool prints_row = std::ranges::count(paths, "-") + std::ranges::count(paths, "/dev/stdout") == 0;
  if (prints_row) paths.emplace_back("-");
  session.outputs.check(paths);
  options.saves_edges = given.has("--output") && form == "edges";
  // A list of cables has every plane and rail, so it reads back as another graph.
  const bool lists_copies =
      form == "cables" && options.start && options.start->planes() * options.start->rails() > 1;
  if (path != "-" && !lists_copies) options.file = path;
  api::ExportOptions saving{.table_options = session.outputs.options_for(path)};
  if (form == "cables") saving.table_format = session.outputs.format_of(path);
  // Only parts and rails need the hardware, so for other forms a fault in it does not cost the graph.
  if (form == "cables" || (options.start && options.start->rails() > 1)) saving.model = session.model;
  const api::EvaluateOptions weighing{.metrics = given.names("--metrics"), .model = session.model};
  api::evaluate(session.context, {}, weighing);  // a wrong metric fails before the work
  if (form == "cables" && options.effort.exact() > 1) try_listing_cables(session, options, saving);

  session.console.show_all_as_they_arise();
  defer_signals();
  const api::Optimized result = api::optimize(session.context, options);
  std::vector<Output> outputs;
  if (given.has("--output"))
    outputs.push_back({path, [&](std::ostream& out) {
                         api::export_design(session.context, result.design, form, out, saving);
                       }});
  if (given.has("--changes"))
    outputs.push_back(session.outputs.of(result.changes, given.all("--changes"))[0]);
  session.outputs.write(outputs);
  if (form == "cables" && options.start && options.start->file())
    session.console.note(fmt::format(
        "note: the racks, lengths and parts in {} are planned anew, and are not those installed", path));
  if (!was_interrupted()) end_by_deferred_signal();

  const api::Verdict verdict = api::weigh(session.context, options, result, weighing);
  const api::Report& rows = verdict.evaluation.report;
  std::ostringstream shown;
  if (!prints_row) rows.write(shown, api::Format::text);
  if (prints_row) session.outputs.write(session.outputs.of(rows, {}));
  if (options.start && !given.has("--changes") && result.changes.size() > 0) {
    if (result.changes.size() <= kMostShownChanges) result.changes.write(shown, api::Format::text);
    shown << "note: --changes FILE writes the list of cables to change\n";
  }
  if (!shown.view().empty()) session.console.note(shown.str());
  session.console.show(verdict.notes, api::Note::Topic::answer);
  end_by_deferred_signal();
  return result.was_stopped ? kIncomplete : kDone;
}

}  // namespace

Command optimize_command() {
  return {
      "optimize",
      "Invent a wiring with short paths, or improve an installed one",
      "--nodes 256 --degree 8 -o network.edges",
      joined(
          {{{"--nodes", "N", "Switches; with --start, more than it has adds some"},
            {"--degree", "D",
             "Ports for links at each switch; with --start, more than are in use are filled"},
            {"--start", "DESIGN", "Improve this network, such as file:installed.csv"},
            {"--max-moves", "N",
             "With --start, the most cables to unplug (default: no cap; or, if switches or ports are added, "
             "as few as that takes)"},
            {"--objective", "diameter|mean_path|throughput",
             "What to improve (default: the diameter, and then the mean path)"},
            {"--effort", "N",
             "How many steps to take; 1, the default, is about ten CPU seconds. It may be a fraction"},
            {"--time-limit", "TIME", "Stop after 30s, 10m, 2h or the like, and keep the best so far"},
            {"-o,--output", "FILE",
             "Write the graph: .edges, .graph, .mtx, .graphml, .dot, .anynet, or a cable list as .csv, .xlsx "
             "or .json"},
            {"--to", "FORMAT", fmt::format("{} (default: by the extension of -o)", join(kGraphForms, ", "))},
            {"--changes", "FILE",
             "With --start, write the cables to remove and to add, as .csv, .xlsx, .json, .md or .txt"},
            {"--metrics", "a,b", "More columns for its row; `topofront metrics` lists them",
             Option::Takes::many}},
           setting_options(),
           {plan_option(), p_option()},
           reading_options()}),
      run_optimize,
      {"--objective", "--effort"}};
}

}  // namespace topofront
