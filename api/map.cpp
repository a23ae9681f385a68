#include "api/map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "api/internal/states.hpp"
#include "api/internal/traffic_source.hpp"
#include "engine/base/text.hpp"
#include "mapping/workload_scores.hpp"
#include "reports/exports/launchers.hpp"
#include "reports/tables/placement_tables.hpp"

namespace topofront::api {

/// It has its own copy of the graph, since an Analysis would keep its lease on the context's memory.
struct detail::MappingState {
  Seating seating;
  std::vector<std::pair<std::string, PlacementScore>>
      scores;  // the natural placement's, and then the seating's
  Graph graph;
  std::vector<Count> first_slot;
  std::vector<Rational> capacities;
  std::vector<std::string> link_classes;
  ServerNames servers;
  std::vector<std::string> files;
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

detail::MappingState place(detail::Call& call, const topofront::Design& design, const MapOptions& options,
                           const TrafficSource& source) {
  const Settings settings = call.settings(options.model.state().model);
  Analysis analysis(design.shape, settings);
  // The files are checked first, as the graph may take long to build.
  const Count named = options.servers.list().empty() ? kUnbounded : std::ssize(options.servers.list());
  const Count slots = count_slots(analysis, design.p, named);
  const std::optional<InputTable> given = given_placement(options);
  const Traffic traffic = source(call, settings.model.workload.ignores_weights, slots);
  if (traffic.ranks > named)
    throw InputError(
        fmt::format("there are {} but only {}; name more servers, or write NAME:2 for one with two endpoints",
                    counted(traffic.ranks, "rank"), counted(named, "named endpoint")));
  require_room(traffic.ranks, slots, analysis.topology().hosts());
  const Machine machine(analysis, design.p, settings.model.workload.routing, slots);
  detail::MappingState state;
  if (given) {
    for (const std::string& note : given->notes)
      call.tell({Note::Level::note, Note::Topic::input, locate({given->header.where.file}, note)});
    state.seating = parse_placement(*given, machine, traffic.ranks);
    state.scores = {{"natural", score_placement(traffic, machine, natural_placement(machine, traffic.ranks))},
                    {"given", score_placement(traffic, machine, state.seating.nodes)}};
  } else {
    topofront::Mapping found = map_traffic(traffic, machine, map_options(settings));
    state.seating = Seating::of(std::move(found.placement), machine);
    state.scores.emplace_back("natural", std::move(found.natural));
    state.scores.emplace_back("optimized", std::move(found.score));
  }
  for (const auto& [name, score] : state.scores) {
    if (!score.is_cut_short) continue;
    call.tell({Note::Level::note, Note::Topic::run,
               fmt::format("the flow solver stopped at its limit on work for the {} placement, so its "
                           "congestion is only proved to lie "
                           "from {} to {}; --flow effort=10 allows ten times the default",
                           name, score.congestion_lower->str(), score.congestion.str())});
  }
  state.files = traffic.files;
  state.graph = machine.graph;
  state.first_slot = machine.first_slot;
  state.capacities = machine.capacities;
  state.link_classes = analysis.capacities().names;
  return state;
}

Mapping map_with(const Context& context, const Design& design, const MapOptions& options,
                 const TrafficSource& source) {
  detail::Call call(context.state());
  call.carry(design.notes());
  options.servers.require(design.endpoints());
  detail::MappingState state =
      call.run([&] { return place(call, detail::design_in(context, design.state()), options, source); });
  state.servers = options.servers.list().empty() ? ServerNames::of(design) : options.servers;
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
  return Report(detail::ReportState{
      link_load_table(state_->graph, state_->capacities, state_->scores[1].second, state_->link_classes),
      state_});
}

void Mapping::write_launcher(std::ostream& out, Launcher launcher, const ServerNames& servers) const {
  if (launcher == Launcher::mpich) return write_rank_order(state_->seating, state_->first_slot, out);
  const std::vector<std::string>& names = (servers.list().empty() ? state_->servers : servers).list();
  for (const Seat& seat : seats) {
    if (state_->first_slot[seat.node] + seat.slot < std::ssize(names)) continue;
    throw InputError(fmt::format(
        "a rank's endpoint is past the {}; give one per endpoint, or give the names to map() as well",
        counted(std::ssize(names), "server name")));
  }
  (launcher == Launcher::slurm ? write_slurm_hostfile : write_rankfile)(state_->seating, state_->first_slot,
                                                                        names, out);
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
