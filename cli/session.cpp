#include "cli/session.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <filesystem>
#include <iostream>
#include <list>
#include <set>

#include "api/plugins.hpp"
#include "api/registry.hpp"
#include "engine/base/digest.hpp"
#include "engine/base/text.hpp"
#include "engine/flow/traffic_file.hpp"
#include "engine/io/output_file.hpp"
#include "reports/page/page.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/study_report.hpp"
#include "reports/tables/workbook.hpp"
#include "search/scenario/constraint_file.hpp"

namespace topofront {
namespace {

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

size_t terminal_width() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : SIZE_MAX;
}

std::filesystem::path resolved(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? std::filesystem::path(path) : real;
}

}  // namespace

std::vector<Option> Session::common_options() {
  return {{"--format", "csv|json|table|markdown",
           "The form on standard output (default: table on a terminal, else csv)"},
          {"--csv-dialect", "excel|excel-eu",
           "CSV that Excel opens rightly; excel-eu has semicolons and decimal commas"},
          {"--threads", "N", "Threads to use (default: all cores, within any CPU quota)"},
          {"--memory", "SIZE",
           "Memory for graphs and their searches, such as 8G (default: 3/4 of what there is)"},
          {"--seed", "N", "Seed of sampled and heuristic metrics (default: 1)"},
          {"--plugin", "FILE.so", "Load more families; may be repeated", Option::Takes::many},
          flag("-q,--quiet", "No progress, notes or summary")};
}

Session::Session(const Given& given) : given_(given) {
  settings_.use_structure = given.choice("--method", {"auto", "bfs"}) == "auto";
  if (given.has("--csv-dialect"))
    dialect_ = given.choice("--csv-dialect", {"excel", "excel-eu"}) == "excel" ? CsvDialect::excel
                                                                               : CsvDialect::excel_eu;
  settings_.seed = given.count("--seed", 0, kUnbounded - 1).value_or(1);
  if (given.has("--memory"))
    settings_.memory = std::make_shared<MemoryBudget>(parse_bytes(given.one("--memory")));
  registry_ = builtin_families(settings_.memory->total());
  for (const std::string& path : given.all("--plugin")) {
    size_t known = registry_.families().size();
    load_plugin(protect(path), registry_);
    for (; known < registry_.families().size(); ++known)
      settings_.plugin_digests[registry_.families()[known].get()] = file_digest(path);
  }
  if (given.has("--catalogue")) settings_.model.catalogue = read_catalogue(protect(given.one("--catalogue")));
  if (given.has("--traffic"))
    settings_.model.workload =
        make_workload(traffic(protect(given.one("--traffic")), {}), routing(), map_options());
  apply_options(settings_.model);
  static_cast<void>(
      format_of(""));  // a wrong --format is an error even where nothing goes to standard output
}

std::vector<Design> Session::designs() {
  std::vector<Design> designs;
  for (const std::string& text : given_.all("DESIGN"))
    designs.push_back(parse_design(registry_, text, given_.count("--p", 1, kMaxNodes)));
  for (const Design& design : designs) {
    for (const std::string& remark : design.shape.build()->notes())
      note(fmt::format("note: {}: {}", design.shape.name(), remark));
    if (takes_path(*design.shape.family)) protect(design.shape.arguments[0].text());
  }
  return designs;
}

void Session::apply_options(Model& model) const {
  const auto each_setting = [&](const std::string& option, const char* example, const auto& apply) {
    for (const std::string& list : given_.all(option)) {
      for (const std::string_view item : split(list, ",")) {
        const size_t equals = item.find('=');
        const auto number =
            equals == std::string_view::npos ? std::nullopt : Rational::parse(trim(item.substr(equals + 1)));
        if (!number)
          throw InputError(
              fmt::format("{} takes a name and a number, such as {}, not {}", option, example, quote(item)));
        apply(trim(item.substr(0, equals)), *number);
      }
    }
  };
  each_setting("--capacity", "global=2", [&](std::string_view name, const Rational& value) {
    set_capacity(model.capacities, registry_, name, value);
  });
  each_setting("--floor", "slack_m=1.5",
               [&](std::string_view name, const Rational& value) { model.floor.set(name, value); });
}

std::vector<Scenario> Session::scenarios() {
  std::vector<Scenario> scenarios =
      read_scenarios(protect(given_.one("FILE")), registry_, settings_.memory->total());
  for (Scenario& scenario : scenarios) {
    for (const std::string& path : scenario.files) protect(path);
    apply_options(scenario.model);
    if (!given_.has("--catalogue")) continue;
    scenario.model.catalogue = settings_.model.catalogue;
    scenario.require_buildable();
  }
  return scenarios;
}

Traffic Session::traffic(const std::string& source, std::optional<Count> default_ranks) {
  Traffic loaded = load_traffic(source, given_.has("--pattern"), settings_.memory->total(), default_ranks);
  for (const std::string& remark : loaded.notes) note(fmt::format("note: {}: {}", source, remark));
  return loaded;
}

Routing Session::routing() const {
  return given_.has("--routing") ? routing_named(given_.one("--routing")) : Routing::paths;
}

MapOptions Session::map_options() const {
  return {given_.has("--objective") ? map_objective_named(given_.one("--objective")) : MapObjective::dilation,
          given_.count("--effort", 0, kMaxEffort).value_or(1), settings_.seed};
}

FrontReport Session::saved_report(const std::string& path) {
  // A table takes many times its text in memory.
  return parse_report(read_text_file(protect(path), settings_.memory->total() / 40));
}

std::shared_ptr<const Cache> Session::open_cache() {
  if (!given_.has("--cache")) return nullptr;
  auto cache = std::make_shared<Cache>(given_.one("--cache"));
  settings_.store = cache;
  return cache;
}

void Session::note_prices(const Model& model, const std::vector<const Metric*>& metrics) {
  if (!model.catalogue->is_built_in || !any_is_priced(metrics)) return;
  note(
      "note: the built-in catalogue has 2014 dollar prices for 40 Gb/s, fit for ranking only; give your own "
      "with --catalogue");
}

Progress Session::progress() {
  if (is_quiet()) return {};
  return [this](std::string_view task, std::string_view stage, double share) {
    bar_.update(task, stage, share);
  };
}

Settings Session::settings_with_progress() {
  Settings settings = settings_;
  if (const Progress show = progress())
    settings.tick = [show](Count done, Count total) {
      if (total > 0) show("searching the graph", "", static_cast<double>(done) / static_cast<double>(total));
    };
  return settings;
}

void Session::note(const std::string& text) {
  if (!is_quiet()) alert(text);
}

void Session::alert(const std::string& text) {
  bar_.clear();
  std::cerr << text << (text.ends_with('\n') ? "" : "\n");
}

void Session::check_outputs(const std::vector<std::string>& paths) const {
  std::set<std::filesystem::path> taken;
  for (const std::string& input : inputs_) taken.insert(resolved(input));
  if (given_.has("--cache") &&
      (given_.one("--cache").empty() || !taken.insert(resolved(given_.one("--cache"))).second)) {
    throw InputError("--cache needs a file of its own; give it another name");
  }
  for (const std::string& path : paths) {
    if (path.empty())
      throw InputError("the name of an output file is empty; give one, or - for standard output");
    if (is_standard_output(path) || is_stream(path)) continue;
    if (!taken.insert(resolved(path)).second)
      throw InputError(
          fmt::format("{} is already an input or output of this run; write to another file", path));
    OutputFile::check_writable(path);
  }
}

void Session::check_table_outputs(const std::vector<std::string>& paths,
                                  const std::vector<std::string>& more) const {
  check_outputs(paths);
  for (const std::string& path : paths) {
    const std::string format = format_of(path);
    if ((format == "html" || format == "svg") && std::find(more.begin(), more.end(), format) == more.end()) {
      throw InputError(fmt::format("this command has no .{} form; use .csv, .xlsx, .json or .txt", format));
    }
  }
}

std::string Session::format_of(const std::string& path) const {
  const std::string extension = lowercase(std::filesystem::path(path).extension().string());
  if (std::set<std::string>{".csv", ".json", ".xlsx", ".html", ".svg"}.contains(extension))
    return extension.substr(1);
  if (extension == ".md") return "markdown";
  if (extension == ".txt") return "table";
  if (!given_.has("--format") && !extension.empty()) {
    throw InputError(fmt::format(
        "cannot tell the format of {} from its extension; use one that --help lists, such as .csv",
        quote(path)));
  }
  if (!given_.has("--format") && is_standard_output(path) && isatty(STDOUT_FILENO) != 0) return "table";
  return given_.choice("--format", {"csv", "json", "table", "markdown"});
}

std::vector<Output> Session::outputs(const Table& table, const std::vector<std::string>& paths,
                                     const Forms& forms) const {
  std::vector<Output> result;
  for (const std::string& path : paths.empty() ? std::vector<std::string>{"-"} : paths) {
    const size_t width = is_standard_output(path) ? terminal_width() : SIZE_MAX;
    Forms all = forms;
    all.emplace("csv", [&table, this](std::ostream& out) { write_csv(table, out, dialect_); });
    all.emplace("json", [&table](std::ostream& out) { write_json(table, out); });
    all.emplace("markdown", [&table](std::ostream& out) { write_markdown(table, out); });
    all.emplace("xlsx", [&table](std::ostream& out) { write_workbook(table, out); });
    all.emplace("table", [&table, width](std::ostream& out) { write_text(table, out, width); });
    const auto form = all.find(format_of(path));
    if (form == all.end())
      throw InputError(fmt::format("this result has no .{} form; use .csv", format_of(path)));
    result.push_back({path, form->second});
  }
  return result;
}

std::vector<std::string> Session::report_paths() const {
  std::vector<std::string> paths = given_.all("--output");
  if (given_.has("--all")) paths.push_back(given_.one("--all"));
  return paths;
}

std::vector<Output> Session::study_outputs(const Study& study) {
  report_ = study_report(study);
  const Forms forms = front_forms(report_);
  std::vector<Output> result;
  const bool all_takes_stdout = given_.has("--all") && given_.one("--all") == "-" && !given_.has("--output");
  if (!all_takes_stdout) result = outputs(report_.front, given_.all("--output"), forms);
  if (given_.has("--all")) result.push_back(outputs(report_.all(), {given_.one("--all")}, forms)[0]);
  return result;
}

Forms Session::front_forms(const FrontReport& report) const {
  return {{"xlsx", [&report](std::ostream& out) { write_front_workbook(report, out); }},
          {"html", [&report, this](std::ostream& out) { write_page(report, registry_, settings_, out); }},
          {"svg", [&report](std::ostream& out) { write_front_picture(report, out); }}};
}

void Session::write(const std::vector<Output>& outputs) {
  bar_.clear();
  std::list<OutputFile> files;
  for (const Output& output : outputs) {
    if (is_standard_output(output.path)) continue;
    output.write(files.emplace_back(output.path).stream());
    files.back().finish();
  }
  {
    const auto together = Cleanup::hold();
    for (OutputFile& file : files) file.commit();
  }
  for (const Output& output : outputs) {
    if (is_standard_output(output.path)) output.write(std::cout);
  }
  if (!std::cout.flush())
    throw RunError(
        fmt::format("cannot write to standard output: {}", std::generic_category().message(errno)));
}

void Session::write(const Table& table, const Forms& forms) {
  write(outputs(table, given_.all("--output"), forms));
}

}  // namespace topofront
