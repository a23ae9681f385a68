// topofront export: a design's wiring, for another tool.
#include <fmt/format.h>

#include "api/export.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const api::ExportFormat& format : api::export_formats()) names.emplace_back(format.name);
  return names;
}

ExitCode run_export(const Given& given, Session& session) {
  const std::string path = given.has("--output") ? given.one("--output") : "-";
  const api::ExportFormat format =
      api::export_format(given.has("--to") ? std::optional(given.one("--to")) : std::nullopt, path);
  session.outputs.check({path});
  api::ExportOptions options{.model = session.model, .table_options = session.outputs.options_for(path)};
  options.since = given.count("--since", 0, kMaxNodes).value_or(0);
  if (format.is_table) options.table_format = session.outputs.format_of(path);
  const api::Design design = session.designs()[0];
  if (given.has("--hosts"))
    options.servers = api::ServerNames::read(design, given.one("--hosts"), session.model);
  session.outputs.write({{path, [&](std::ostream& out) {
                            api::export_design(session.context, design, format.name, out, options);
                          }}});
  return kDone;
}

}  // namespace

Command export_command() {
  return {"export", "Write a design's wiring for another tool", "slimfly:q=5 --to edges -o slimfly.edges",
          joined({{{"DESIGN", "", "A design such as slimfly:q=5 or file:network.edges"},
                   {"--to", "FORMAT",
                    fmt::format("{} (default: by the extension of -o)", join(format_names(), ", "))},
                   {"-o,--output", "FILE", "Write here instead of standard output"},
                   hosts_option()},
                  setting_options(/*left_out=*/{"flow"}),
                  {plan_option(), since_option(), p_option()},
                  reading_options()}),
          run_export};
}

}  // namespace topofront
