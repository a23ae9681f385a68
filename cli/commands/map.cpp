// topofront map: places an application's ranks on a network, and scores the placement.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "api/map.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"

namespace topofront {
namespace {

std::optional<api::Launcher> launcher_of(const Given& given) {
  if (!given.has("--to")) {
    if (given.has("--hosts"))
      throw InputError("--hosts is for a launcher's file; add --to rankfile, slurm or mpich");
    return {};
  }
  return api::launcher_named(given.one("--to"));
}

void check_map_outputs(const Given& given, const Outputs& outputs) {
  std::vector<std::string> paths = given.all("--link-loads");
  outputs.check_tables(paths);
  if (!given.has("--to")) outputs.check_tables(given.all("--output"));
  paths.insert(paths.end(), given.all("--output").begin(), given.all("--output").end());
  outputs.check(paths);
}

ExitCode run_map(const Given& given, Session& session) {
  const std::optional<api::Launcher> launcher = launcher_of(given);
  check_map_outputs(given, session.outputs);
  const api::Design design = session.designs()[0];
  const api::ServerNames servers = given.has("--hosts")
                                       ? api::ServerNames::read(design, given.one("--hosts"), session.model)
                                       : api::ServerNames::of(design);
  if (launcher && launcher != api::Launcher::mpich && servers.list().empty())
    throw InputError(fmt::format(
        "--to {} needs --hosts FILE, with the servers' names, as the design has none", given.one("--to")));
  api::MapOptions options{.model = session.model, .servers = servers};
  if (given.has("--score")) options.placement_file = given.one("--score");
  const api::Mapping mapping = api::map(session.context, given.one("TRAFFIC"), design, options);

  for (const std::string& path : mapping.files) session.outputs.protect(path);
  std::vector<Output> outputs;
  if (launcher) {
    outputs.push_back({given.has("--output") ? given.one("--output") : "-",
                       [&](std::ostream& out) { mapping.write_launcher(out, *launcher); }});
  } else if (given.has("--output")) {
    outputs = session.outputs.of(mapping.placement_report(), given.all("--output"));
  }
  if (given.has("--link-loads"))
    outputs.push_back(session.outputs.of(mapping.link_report(), given.all("--link-loads"))[0]);
  if (std::ranges::count(outputs, "-", &Output::path) == 0) {
    outputs.push_back(session.outputs.of(mapping.score_report(), {})[0]);
  } else {
    std::ostringstream text;
    mapping.score_report().write(text, api::Format::text);
    session.console.note(text.str());
  }
  session.outputs.write(outputs);
  if (launcher) session.console.show(mapping.launcher_notes(*launcher), api::Note::Topic::answer);
  return kDone;
}

}  // namespace

Command map_command() {
  std::vector<Option> options = {
      {"TRAFFIC", "",
       "A traffic file, or a pattern: stencil:dims=16x16x16, shift:by=64, ring, alltoall, butterfly, "
       "training:data=16,tensor=8,pipeline=4"},
      {"DESIGN", "", "The network"},
      {"-o,--output", "FILE", "Write the placement, as rank,node,slot or in the form of --to"},
      {"--score", "FILE", "Score this placement instead of finding one"},
      {"--link-loads", "FILE", "Write each link's traffic in each direction"},
      hosts_option(),
      {"--to", "rankfile|slurm|mpich", "Write an Open MPI rankfile, a SLURM_HOSTFILE or a MPICH_RANK_ORDER"}};
  options = joined({options,
                    setting_options(/*left_out=*/{"cost"}),
                    {plan_option(), p_option()},
                    workload_options(),
                    reading_options()});
  std::erase_if(options,
                [](const Option& option) { return option.names == "--traffic"; });  // it is TRAFFIC here
  return {"map", "Place an application's ranks on a network",
          "stencil:dims=10x10x10 slimfly:q=13,p=4 -o placement.csv", options, run_map};
}

}  // namespace topofront
