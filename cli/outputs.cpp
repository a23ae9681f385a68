#include "cli/outputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <iostream>
#include <list>

#include "engine/base/text.hpp"
#include "engine/io/output_file.hpp"

namespace topofront {
namespace {

constexpr std::array kMoreReports = {"--all", "--by-family", "--price-flips"};

bool is_standard_output(const std::string& path) { return path.empty() || path == "-"; }

}  // namespace

Outputs::Outputs(const Given& given, Console& console) : given_(given), console_(console) {
  if (given.has("--csv-dialect")) dialect_ = api::dialect_named(given.one("--csv-dialect"));
  // A wrong --format is an error even where nothing goes to standard output.
  static_cast<void>(format_of(""));
}

void Outputs::check(const std::vector<std::string>& paths) const {
  TakenFiles files;
  for (const std::string& input : inputs_) files.take(input);
  if (given_.has("--cache")) {
    const std::string& cache = given_.one("--cache");
    if (cache.empty() || !files.take(cache) || !files.take(cache + "-wal") || !files.take(cache + "-shm") ||
        !files.take(cache + "-journal"))
      throw InputError("--cache needs a file of its own; give it another name");
  }
  const bool prints =
      paths.empty() || std::ranges::count(paths, "-") + std::ranges::count(paths, "/dev/stdout") > 0;
  if (prints && !files.take("/dev/stdout"))
    throw InputError("standard output goes to a file that is an input of this run; send it to another");
  for (const std::string& path : paths) {
    if (path.empty())
      throw InputError("the name of an output file is empty; give one, or - for standard output");
    if (is_standard_output(path) || is_stream(path)) continue;
    files.take_for_output(path);
    OutputFile::check_writable(path);
  }
}

void Outputs::check_tables(const std::vector<std::string>& paths,
                           const std::vector<api::Format>& more) const {
  check(paths);
  for (const std::string& path : paths) {
    const api::Format format = format_of(path);
    if (std::ranges::count(kFrontForms, format) == 0 || std::ranges::count(more, format) > 0) continue;
    throw InputError(fmt::format("this command has no .{} form; use .csv, .xlsx, .json or .txt",
                                 format == api::Format::html ? "html" : "svg"));
  }
}

api::Format Outputs::format_of(const std::string& path) const {
  if (const auto named = api::format_of(path)) return *named;
  if (!given_.has("--format") && std::filesystem::path(path).has_extension()) {
    throw InputError(fmt::format(
        "cannot tell the format of {} from its extension; use one that --help lists, such as .csv",
        quote(path)));
  }
  if (!given_.has("--format") && is_standard_output(path) && isatty(STDOUT_FILENO) != 0)
    return api::Format::text;
  const std::map<std::string, api::Format> formats = {{"csv", api::Format::csv},
                                                      {"json", api::Format::json},
                                                      {"table", api::Format::text},
                                                      {"markdown", api::Format::markdown}};
  return formats.at(given_.choice("--format", {"csv", "json", "table", "markdown"}));
}

api::WriteOptions Outputs::options_for(const std::string& path) const {
  return {dialect_, is_standard_output(path) ? terminal_width(STDOUT_FILENO) : SIZE_MAX};
}

std::vector<Output> Outputs::of(const api::Report& report, const std::vector<std::string>& paths) const {
  std::vector<Output> outputs;
  for (const std::string& path : paths.empty() ? std::vector<std::string>{"-"} : paths) {
    outputs.push_back({path, [report, format = format_of(path), options = options_for(path)](
                                 std::ostream& out) { report.write(out, format, options); }});
  }
  return outputs;
}

std::vector<std::string> Outputs::search_paths() const {
  std::vector<std::string> paths = given_.all("--output");
  for (const char* flag : kMoreReports) {
    if (given_.has(flag)) paths.push_back(given_.one(flag));
  }
  return paths;
}

void Outputs::check_search() const {
  check_tables(search_paths(), kFrontForms);
  if (given_.has("--price-flips")) check_tables({given_.one("--price-flips")});
}

std::vector<Output> Outputs::of(const api::SearchResult& result) const {
  std::vector<Output> outputs;
  if (given_.has("--output") || std::ranges::count(search_paths(), "-") == 0)
    outputs = of(result.report(), given_.all("--output"));
  constexpr std::array kReports = {&api::SearchResult::full_report, &api::SearchResult::family_report,
                                   &api::SearchResult::price_report};
  for (size_t i = 0; i < kReports.size(); ++i) {
    if (given_.has(kMoreReports[i]))
      outputs.push_back(of((result.*kReports[i])(), {given_.one(kMoreReports[i])})[0]);
  }
  if (given_.has("--price-flips") && result.price_report().size() == 0)
    console_.note(
        "note: there are no price flips. They need a column cost, and a runner-up or a baseline of another "
        "price; a merge also needs today's shards and their graph files, and runs no long search for a "
        "runner-up");
  return outputs;
}

void Outputs::write(const std::vector<Output>& outputs, const std::function<void()>& introduce) {
  console_.hide_progress();
  std::vector<std::string> paths;
  std::ranges::transform(outputs, std::back_inserter(paths), &Output::path);
  check(paths);  // no command can forget it, though most check sooner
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
  if (introduce) introduce();
  for (const Output& output : outputs) {
    if (is_standard_output(output.path)) output.write(std::cout);
  }
  if (!std::cout.flush())
    throw RunError(
        fmt::format("cannot write to standard output: {}", std::generic_category().message(errno)));
}

void Outputs::print(const std::string& text) {
  write({{"-", [&](std::ostream& out) { out << text; }}});
}

}  // namespace topofront
