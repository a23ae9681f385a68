#include "api/optimize.hpp"

#include <fmt/format.h>

#include <numeric>

#include "api/internal/search_plan.hpp"
#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/graph/edges.hpp"
#include "reports/exports/cable_changes.hpp"
#include "wiring/optimizer.hpp"
#include "wiring/rewiring.hpp"

namespace topofront::api {
namespace {

Count links_between_hosts(const Graph& graph) {
  const auto of_hosts = graph.targets().first(graph.first_arc(graph.hosts()));
  return std::ranges::count_if(of_hosts, [&](Node node) { return node < graph.hosts(); }) / 2;
}

/// The nodes that had one link, and have lost it.
Count moved_lone_links(const RewiringRequest& request, const Graph& rewired) {
  const Graph& old = request.installed;
  Count moved = 0;
  for (Node node = 0; node < old.nodes(); ++node) {
    if (old.degree(node) == 1 && std::ranges::count(rewired.neighbours(request.renumbered(node)),
                                                    request.renumbered(old.neighbours(node)[0])) == 0)
      ++moved;
  }
  return moved;
}

class Optimizing {
 public:
  Optimizing(detail::Call& call, const OptimizeOptions& options)
      : call_(call), options_(options), objective_(parse_wiring_objective(options.objective)) {
    const auto deadline = detail::deadline_of({.time_limit = options.time_limit}, Clock::now());
    allowance_ = {steps_of(options.effort.exact()), call.settings().seed, call.memory(), ticker("optimizing"),
                  [&options, deadline] {
                    return (deadline && Clock::now() >= *deadline) ||
                           (options.must_stop && options.must_stop());
                  }};
  }

  Optimized invent() {
    if (!options_.nodes || !options_.degree)
      throw InputError("say what to wire: give both --nodes and --degree, or a design to improve as --start");
    if (options_.max_moves)
      throw InputError("only cables that are installed can be moved; give --start, or leave out --max-moves");
    check_p(options_.p);
    const Invented invented = topofront::invent({*options_.nodes, *options_.degree, objective_}, allowance_);
    const Entrant& best = invented.entrants[0];
    check_plainly(best, std::vector(*options_.nodes, *options_.degree), ticker("checking by plain BFS"));
    if (*options_.nodes * *options_.degree % 2 == 1)
      tell(fmt::format("every link has two ends, and {} * {} is odd, so one port stays free", *options_.nodes,
                       *options_.degree));
    return {.design = design_of({*best.graph}, options_.p.value_or(1), {}),
            .method = best.method,
            .is_optimal = invented.is_optimal,
            .was_stopped = invented.was_stopped,
            .changes = Report(detail::ReportState{change_table({})})};
  }

  Optimized improve(const topofront::Design& start) {
    const Settings settings = call_.settings();
    Analysis analysis(start.shape, settings);
    const Cluster cluster(analysis, start.p);
    const RewiringRequest request = request_for(analysis, start);
    const Rewired rewired = rewire(request, allowance_);
    check_plainly(rewired.entrant, rewired.ports, ticker("checking by plain BFS"));
    Recabled made = recable({cluster, analysis, start.p}, *rewired.entrant.graph);
    const Count added = std::ranges::count(made.changes, true, &CableChange::is_added);
    tell_of(start, request, rewired);
    if (added > 0) tell_installer(stored_graph_of(analysis.topology()), made);
    made.fabric.source = options_.start->source().value_or("");
    std::optional<Design> before = options_.start;
    if (stored_graph_of(analysis.topology()).graph.nodes() == 0) {
      tell(
          "a file has no rack groups or link classes, so the start is weighed as one too; its cost may "
          "differ from that of its design");
      const Graph& graph = request.installed;
      before.emplace(detail::share(
          detail::DesignState{nullptr,
                              {stored_shape({{graph.nodes(), edges_of(graph), graph.hosts()}}, "start"),
                               start.p, 1, start.copies}}));
    }
    return {.design = design_of(std::move(made.fabric), start.p, start.copies),
            .was_stopped = rewired.was_stopped,
            .removed = std::ssize(made.changes) - added,
            .added = added,
            .changes = Report(detail::ReportState{change_table(made.changes)}),
            .before = before};
  }

 private:
  Ticker ticker(const char* task) {
    return [this, task](Count done, Count total) {
      call_.check_cancelled();
      if (total > 0) call_.progress(task, static_cast<double>(done) / static_cast<double>(total));
    };
  }

  void tell(std::string text) { call_.tell({Note::Level::note, Note::Topic::run, std::move(text)}); }

  void tell_of(const topofront::Design& start, const RewiringRequest& request, const Rewired& rewired) {
    const Count free =
        std::accumulate(rewired.ports.begin(), rewired.ports.end(), Count{0}) - rewired.entrant.graph->arcs();
    if (free > 0)
      tell(fmt::format("{} for links {} free{}", counted(free, "port"), free == 1 ? "stays" : "stay",
                       free > 1 && options_.max_moves ? "; a higher --max-moves may fill them" : ""));
    if (start.copies.count() > 1)
      tell(fmt::format("the changes are those of one copy; make them in each of the {}",
                       start.copies.count()));
    if (request.added > 0 && request.installed.hosts() < request.installed.nodes())
      tell(
          "the new switches are hosts, and are numbered after the old ones; the list of changes gives each "
          "old switch its old name or number");
    if (links_between_hosts(request.installed) == 0 && links_between_hosts(*rewired.entrant.graph) > 0)
      tell(
          "leaves are now linked to leaves, so this is no longer a tree, and up-down routing does not suit "
          "it");
    if (const Count moved = moved_lone_links(request, *rewired.entrant.graph); moved > 0)
      call_.tell({Note::Level::warning, Note::Topic::run,
                  fmt::format("this moves the only link of {}; if a file lists servers, name them with "
                              "--servers, or they count as switches",
                              counted(moved, "device"))});
  }

  void tell_installer(const StoredGraph& installed, const Recabled& made) {
    const auto lacks_a_port = [](const std::array<std::string, 2>& ends) {
      return ends[0].empty() || ends[1].empty();
    };
    const auto& ports = installed.cabling.link_ports;
    if (installed.graph.nodes() > 0 && (ports.empty() || std::ranges::any_of(ports, lacks_a_port)))
      tell(
          "where the file gives no port, the list has the number that `export --to cables` gives it; find "
          "those cables by their switches");
    if (!made.changes.front().is_added)
      tell(
          "the list removes cables before it adds any, so a switch may be cut off meanwhile; plan for "
          "downtime, or make a few --max-moves at a time");
  }

  [[nodiscard]] Design design_of(StoredGraph graph, Count p, const Copies& copies) const {
    const Shape shape = options_.file.empty() ? stored_shape(std::move(graph), "optimized")
                                              : saved_shape(std::move(graph), options_.file);
    return Design(
        detail::share(detail::DesignState{nullptr, {shape, p, shape.build()->outline().default_p, copies}}));
  }

  RewiringRequest request_for(Analysis& analysis, const topofront::Design& start) const {
    const Count old = analysis.topology().nodes();
    const Count nodes = options_.nodes.value_or(old);
    if (nodes < old)
      throw InputError(fmt::format("{} has {} already, and none is taken away; ask for that many or more",
                                   start.name(), counted(old, "node")));
    require_inventable_size(nodes, analysis.degrees().links);
    if (options_.saves_edges && analysis.topology().hosts() < old)
      throw InputError(
          fmt::format("an edge list cannot say which switches of {} are hosts; write a .graphml or a .csv",
                      start.name()));
    const Count own = analysis.degrees().highest_at_host;
    if (own == 0 && !options_.degree)
      throw InputError(fmt::format("{} has no link to rewire; give --nodes and --degree", start.name()));
    const Count degree = options_.degree.value_or(own);
    if (degree < own && nodes == old)
      throw InputError(
          fmt::format("{} has hosts of degree {}, and no link is taken away; ask for that degree or more",
                      start.name(), own));
    if (degree < 1 || (degree >= nodes && degree > own))
      throw InputError(fmt::format("the degree is {}; with {}, give 1 to {}", degree, counted(nodes, "node"),
                                   std::max(nodes - 1, own)));
    require_inventable_size(nodes, Wide{options_.degree ? nodes : nodes - old} * degree / 2);
    if (analysis.topology().hosts() + nodes - old < 2)
      throw InputError(fmt::format("{} has one host, and so no path to shorten; add nodes", start.name()));
    if (options_.max_moves.value_or(0) < 0)
      throw InputError("the cap on moved cables is negative; give 0 or more");
    RewiringRequest request{analysis.graph(),   nodes - old, degree, options_.degree.has_value(),
                            options_.max_moves, objective_};
    if (analysis.is_uneven(start.p)) {
      request.endpoints.assign(analysis.attached(start.p).begin(), analysis.attached(start.p).end());
      request.endpoints.resize(request.endpoints.size() + request.added, start.p);
    }
    for (const LinkSpeed& speed : stored_graph_of(analysis.topology()).speeds)
      request.capacities.push_back(speed.capacity.to_double());
    return request;
  }

  detail::Call& call_;
  const OptimizeOptions& options_;
  WiringObjective objective_;
  Allowance allowance_;
};

}  // namespace

Optimized optimize(const Context& context, const OptimizeOptions& options) {
  detail::Call call(context.state());
  if (options.start) call.carry(options.start->notes());
  Optimized result = call.run([&] {
    Optimizing run(call, options);
    return options.start ? run.improve(detail::design_in(context, options.start->state())) : run.invent();
  });
  result.notes = call.take_notes();
  return result;
}

}  // namespace topofront::api
