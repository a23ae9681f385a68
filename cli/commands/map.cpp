// topofront map: places an application's ranks on a network, and scores the placement.
#include <fmt/format.h>

#include <sstream>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "engine/io/table_reader.hpp"
#include "mapping/workload_scores.hpp"
#include "reports/tables/placement_tables.hpp"

namespace topofront {
namespace {

/// Writes the file that --to names.
std::function<void(std::ostream&)> launcher_writer(const std::string& kind, const Seating& seating,
                                                   const Machine& machine,
                                                   const std::vector<std::string>& names) {
  return [&, kind](std::ostream& out) {
    if (kind == "mpich") return write_rank_order(seating, machine, out);
    (kind == "slurm" ? write_slurm_hostfile : write_rankfile)(seating, machine, names, out);
  };
}

void check_map_outputs(const Given& given, Session& session) {
  for (const char* input : {"TRAFFIC", "--score", "--hosts"}) {
    if (given.has(input)) session.protect(given.one(input));
  }
  std::vector<std::string> paths = given.all("--link-loads");
  session.check_table_outputs(paths);
  if (!given.has("--to")) session.check_table_outputs(given.all("--output"));
  paths.insert(paths.end(), given.all("--output").begin(), given.all("--output").end());
  session.check_outputs(paths);
}

ExitCode run_map(const Given& given, Session& session) {
  const std::string launcher = given.has("--to") ? given.choice("--to", {"rankfile", "slurm", "mpich"}) : "";
  if (given.has("--hosts") && launcher.empty())
    throw InputError("--hosts is for a launcher's file; add --to rankfile, slurm or mpich");
  if (!given.has("--hosts") && !launcher.empty() && launcher != "mpich")
    throw InputError(fmt::format("--to {} needs --hosts FILE, with one host name per endpoint", launcher));
  const MapOptions options = session.map_options();
  const Design design = session.designs()[0];
  check_map_outputs(given, session);
  Analysis analysis(design.shape, session.settings());
  const Machine machine(analysis, design.p, session.routing());
  const Traffic traffic = session.traffic(given.one("TRAFFIC"), machine.first_slot.back());
  machine.require_room(traffic.ranks);
  std::vector<std::string> names;
  if (given.has("--hosts"))
    names =
        parse_server_names(read_text_file(given.one("--hosts"), kMaxListBytes), machine.first_slot.back());

  Seating seating;
  std::vector<std::pair<std::string, PlacementScore>> scores;
  if (given.has("--score")) {
    seating = parse_placement(read_text_file(given.one("--score"), kMaxListBytes), machine, traffic.ranks);
    scores = {{"natural", score_placement(traffic, machine, natural_placement(machine, traffic.ranks))},
              {"given", score_placement(traffic, machine, seating.nodes)}};
  } else {
    Mapping mapping = map_traffic(traffic, machine, options);
    seating = Seating::of(std::move(mapping.placement), machine);
    scores = {{"natural", std::move(mapping.natural)}, {"optimized", std::move(mapping.score)}};
  }

  const Table summary = score_table(scores);
  const Table places = placement_table(seating);
  const Table loads =
      link_load_table(machine, scores.back().second, design.shape.family->info().link_classes);
  std::vector<Output> outputs;
  if (!launcher.empty())
    outputs.push_back({given.has("--output") ? given.one("--output") : "-",
                       launcher_writer(launcher, seating, machine, names)});
  if (launcher.empty() && given.has("--output")) outputs = session.outputs(places, given.all("--output"));
  if (given.has("--link-loads")) outputs.push_back(session.outputs(loads, given.all("--link-loads"))[0]);
  if (std::none_of(outputs.begin(), outputs.end(), [](const Output& output) { return output.path == "-"; })) {
    outputs.push_back(session.outputs(summary, {})[0]);
  } else {
    std::ostringstream text;
    write_text(summary, text, SIZE_MAX);
    session.note(text.str());
  }
  session.write(outputs);
  if (launcher == "mpich" && traffic.ranks < machine.first_slot.back()) {
    session.note(
        "warning: MPICH_RANK_ORDER cannot leave a slot empty; it holds only if the job gets just the "
        "endpoints in use, which --to slurm lists");
  }
  return kDone;
}

}  // namespace

Command map_command() {
  std::vector<Option> options = {
      {"TRAFFIC", "", "A traffic file, or a pattern: stencil:dims=16x16x16, ring, alltoall, butterfly"},
      {"DESIGN", "", "The network"},
      {"-o,--output", "FILE", "Write the placement, as rank,node,slot or in the form of --to"},
      {"--score", "FILE", "Score this placement instead of finding one"},
      {"--link-loads", "FILE", "Write each link's traffic in each direction"},
      {"--hosts", "FILE", "One host name per endpoint, node by node"},
      {"--to", "rankfile|slurm|mpich", "Write an Open MPI rankfile, a SLURM_HOSTFILE or a MPICH_RANK_ORDER"},
      capacity_option(),
      p_option()};
  for (const Option& option : mapping_options()) options.push_back(option);
  return {"map", "Place an application's ranks on a network",
          "stencil:dims=10x10x10 slimfly:q=13,p=4 -o placement.csv", options, run_map};
}

}  // namespace topofront
