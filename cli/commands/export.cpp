// topofront export: a design's wiring, for another tool.
#include "reports/exports/export.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const ExportFormat& format : export_formats()) names.emplace_back(format.name);
  return names;
}

const ExportFormat& chosen_format(const Given& given, const std::string& path) {
  const std::string extension = lowercase(std::filesystem::path(path).extension().string());
  for (const ExportFormat& format : export_formats()) {
    if (given.has("--to") ? format.name == given.choice("--to", format_names())
                          : !extension.empty() && format.extension == extension)
      return format;
  }
  throw InputError(fmt::format("say which format to write: --to {}", join(format_names(), "|")));
}

ExitCode run_export(const Given& given, Session& session) {
  const std::string path = given.has("--output") ? given.one("--output") : "-";
  const ExportFormat& format = chosen_format(given, path);
  const Design design = session.designs()[0];
  session.check_outputs({path});
  Analysis analysis(design.shape, session.settings());
  require_memory(analysis.topology().table_bytes(), session.settings().memory->total(), design.name());
  ExportJob job{analysis, design.p, {}, [&](const Table& table, std::ostream& out) {
                  session.outputs(table, {path})[0].write(out);
                }};
  if (given.has("--hosts"))
    job.server_names = parse_server_names(read_text_file(given.one("--hosts"), kMaxListBytes),
                                          Rational(analysis.endpoints(design.p)).floor());
  if (const std::string caveat = format.caveat == nullptr ? "" : format.caveat(job); !caveat.empty())
    session.note(fmt::format("warning: {}", caveat));
  session.write({{path, [&](std::ostream& out) { format.write(job, out); }}});
  return kDone;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "Write a design's wiring for another tool",
      "slimfly:q=5 --to edges -o slimfly.edges",
      {{"DESIGN", "", "A design such as slimfly:q=5 or file:network.edges"},
       {"--to", "FORMAT", fmt::format("{} (default: by the extension of -o)", join(format_names(), ", "))},
       {"-o,--output", "FILE", "Write here instead of standard output"},
       {"--hosts", "FILE", "One host name per endpoint, for slurm and cables"},
       capacity_option(),
       catalogue_option(),
       floor_option(),
       p_option()},
      run_export};
}

}  // namespace topofront
