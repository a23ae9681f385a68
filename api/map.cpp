#include "api/map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "api/internal/states.hpp"
#include "api/internal/traffic_source.hpp"
#include "engine/base/option_values.hpp"
#include "engine/base/text.hpp"
#include "mapping/cluster_mapper.hpp"
#include "reports/exports/launchers.hpp"
#include "reports/tables/placement_tables.hpp"

namespace topofront::api {

/// It has its own copy of the graph, since an Analysis would keep its lease on the context's memory.
struct detail::MappingState {
  Seating seating;
  std::vector<std::pair<std::string, PlacementScore>>
      scores;  // the natural placement's, and then the seating's
  Graph graph;
  NodeNumber node_number;
  std::vector<Count> endpoints;  // of each rank
  std::vector<Rational> capacities;
  std::vector<std::string> link_classes;
  ServerNames servers;
  std::vector<std::string> files;
  bool has_empty_slots = false;
};

namespace {

Scores typed_scores(const PlacementScore& score) {
  return {score.dilation, score.mean_dilation, score.max_dilation, score.congestion, score.congestion_lower};
}

/// Seats go through the reader of placement files, so that both are checked alike.
std::optional<InputTable> given_placement(const MapOptions& options) {
  if (options.placement_file && !options.seats.empty())
    throw InputError("both seats and a placement file are given; keep one");
  if (options.placement_file) return read_placement_table(*options.placement_file);
  if (options.seats.empty()) return {};
  TextFile file{"", "rank,node,slot\n"};
  for (size_t rank = 0; rank < options.seats.size(); ++rank)
    file.text += fmt::format("{},{},{}\n", rank, options.seats[rank].node, options.seats[rank].slot);
  return placement_table_in(file);
}

using TrafficSource = std::function<Traffic(detail::Call&, bool ignores_weights, Count slots)>;

/// Scores the state's seating, or finds one if it has none.
void place_on_hosts(const Traffic& traffic, const Cluster& cluster, const SlotNames& names,
                    detail::MappingState& state) {
  const Machine machine(cluster.network(), cluster.p(), cluster.settings().model.workload.routing,
                        names.size());
  state.graph = machine.graph;
  if (!state.seating.nodes.empty()) {
    state.scores = {{"natural", score_placement(traffic, machine, natural_placement(machine, traffic.ranks))},
                    {"given", score_placement(traffic, machine, state.seating.nodes)}};
    return;
  }
  topofront::Mapping found = map_cluster(traffic, machine, cluster);
  state.seating = Seating::of(std::move(found.placement), machine);
  state.scores.emplace_back("natural", std::move(found.natural));
  state.scores.emplace_back("optimized", std::move(found.score));
}

void place_on_domains(const Traffic& traffic, const Cluster& cluster, const SlotNames& names,
                      detail::MappingState& state) {
  const DomainMachine machine(cluster, cluster.settings().model.workload.routing, names.size());
  state.graph = machine.rail.graph;
  if (!state.seating.nodes.empty()) {
    state.scores = {{"natural", score_berths(traffic, machine, natural_berths(traffic.ranks))},
                    {"given", score_berths(traffic, machine, state.seating.endpoints(names))}};
    return;
  }
  DomainMapping found = map_cluster(traffic, machine, cluster);
  state.seating = Seating::of(found.berths, names);
  state.scores.emplace_back("natural", std::move(found.natural));
  state.scores.emplace_back("optimized", std::move(found.score));
}

detail::MappingState place(detail::Call& call, const topofront::Design& design, const MapOptions& options,
                           const TrafficSource& source) {
  const Settings settings = call.settings(options.model.state().model);
  Analysis analysis(design.shape, settings);
  const Cluster cluster = Cluster::checked(analysis, design);
  options.servers.require(cluster.at_size({}).endpoints());
  // The files are checked first, as the graph may take long to build.
  const Count named = options.servers.list().empty() ? kUnbounded : std::ssize(options.servers.list());
  const SlotNames names(cluster, named);
  const std::optional<InputTable> given = given_placement(options);
  const Traffic traffic = source(call, settings.model.workload.ignores_weights, names.size());
  if (traffic.ranks > named)
    throw InputError(
        fmt::format("there are {} but only {}; name more servers, or write NAME:2 for one with two endpoints",
                    counted(traffic.ranks, "rank"), counted(named, "named endpoint")));
  if (cluster.is_partial() && cluster.endpoints() < traffic.ranks)
    throw InputError(fmt::format("there are {}, but populate installs only {}; raise it",
                                 counted(traffic.ranks, "rank"), counted(names.size(), "endpoint")));
  require_room(traffic.ranks, names.size(), analysis.topology().hosts() * design.copies.rails);
  detail::MappingState state;
  if (given) {
    for (const std::string& note : given->notes)
      call.tell({Note::Level::note, Note::Topic::input, locate({given->header.where.file}, note)});
    state.seating = parse_placement(*given, names, traffic.ranks);
  }
  (cluster.hardware().domain() > 1 ? place_on_domains : place_on_hosts)(traffic, cluster, names, state);
  for (const auto& [name, score] : state.scores) {
    if (!score.is_cut_short) continue;
    call.tell({Note::Level::note, Note::Topic::run,
               fmt::format("the flow solver stopped at its limit on work for the {} placement, so its "
                           "congestion is only proved to lie "
                           "from {} to {}; --flow effort=10 allows ten times the default",
                           name, score.congestion_lower->str(), score.congestion.str())});
  }
  state.files = traffic.files;
  std::vector<Count> numbers(state.graph.nodes());
  for (Node node = 0; node < numbers.size(); ++node) numbers[node] = cluster.whole_node(node);
  state.node_number = [numbers, nodes = names.nodes()](Count rail, Count node) {
    return rail * nodes + numbers[node];
  };
  state.endpoints = state.seating.endpoints(names);
  state.capacities = analysis.capacities().of_class;
  state.link_classes = analysis.capacities().names;
  return state;
}

Mapping map_with(const Context& context, const Design& design, const MapOptions& options,
                 const TrafficSource& source) {
  detail::Call call(context.state());
  call.carry(design.notes());
  detail::MappingState state =
      call.run([&] { return place(call, detail::design_in(context, design.state()), options, source); });
  state.servers = options.servers.list().empty() ? ServerNames::of(design) : options.servers;
  state.has_empty_slots = design.endpoints(options.model) > std::ssize(state.seating.nodes);
  Mapping mapping(detail::share(std::move(state)));
  mapping.notes = call.take_notes();
  return mapping;
}

}  // namespace

Mapping::Mapping(std::shared_ptr<const detail::MappingState> state)
    : scores(typed_scores(state->scores[1].second)),
      natural(typed_scores(state->scores[0].second)),
      files(state->files),
      state_(std::move(state)) {
  const Seating& seating = state_->seating;
  for (size_t rank = 0; rank < seating.nodes.size(); ++rank)
    seats.push_back({seating.nodes[rank], seating.slots[rank]});
}

Report Mapping::score_report() const { return Report(detail::ReportState{score_table(state_->scores)}); }

Report Mapping::placement_report() const {
  return Report(detail::ReportState{placement_table(state_->seating), state_});
}

Report Mapping::link_report() const {
  return Report(detail::ReportState{link_load_table(state_->graph, state_->node_number, state_->capacities,
                                                    state_->scores[1].second, state_->link_classes),
                                    state_});
}

void Mapping::write_launcher(std::ostream& out, Launcher launcher, const ServerNames& servers) const {
  if (launcher == Launcher::mpich) return write_rank_order(state_->endpoints, out);
  const std::vector<std::string>& names = (servers.list().empty() ? state_->servers : servers).list();
  if (names.empty())
    throw InputError(
        "this launcher needs the servers' names, as the design has none; give map() one per endpoint");
  if (std::ranges::max(state_->endpoints) >= std::ssize(names)) {
    throw InputError(fmt::format(
        "a rank's endpoint is past the {}; give one per endpoint, or give the names to map() as well",
        counted(std::ssize(names), "server name")));
  }
  (launcher == Launcher::slurm ? write_slurm_hostfile : write_rankfile)(state_->endpoints, names, out);
}

Launcher launcher_named(const std::string& name) {
  return static_cast<Launcher>(choice_option(name, "--to", {"rankfile", "slurm", "mpich"}));
}

Notes Mapping::launcher_notes(Launcher launcher) const {
  if (launcher != Launcher::mpich || !state_->has_empty_slots) return {};
  return {
      {Note::Level::warning, Note::Topic::answer,
       "MPICH_RANK_ORDER cannot leave a slot empty; it holds only if the job gets just the endpoints in use, "
       "which --to slurm lists"}};
}

Mapping map(const Context& context, const std::string& traffic, const Design& design,
            const MapOptions& options) {
  return map_with(context, design, options, [&](detail::Call& call, bool ignores_weights, Count slots) {
    return read_traffic(call, traffic, ignores_weights, slots);
  });
}

Mapping map(const Context& context, const std::vector<Message>& traffic, const Design& design,
            const MapOptions& options) {
  return map_with(context, design, options, [&](detail::Call& call, bool ignores_weights, Count /*slots*/) {
    TrafficBuilder builder("messages", ignores_weights);
    for (Count line = 1; const Message& message : traffic) {
      if (!std::isfinite(message.weight))
        throw InputError({"messages", line}, "the weight is not finite; correct it");
      builder.add(message.from, message.to, message.weight, line++);
    }
    Traffic built = builder.finish(0);
    for (const std::string& remark : built.notes) call.tell({Note::Level::note, Note::Topic::input, remark});
    return built;
  });
}

}  // namespace topofront::api
