#include "api/design.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "api/model.hpp"
#include "engine/base/encoding.hpp"
#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/graphs/graph_formats.hpp"
#include "search/scenario/scenario_builder.hpp"

namespace topofront::api {
namespace {

void check_nodes(const Wiring& wiring) {
  if (wiring.nodes < 1 || wiring.nodes > kMaxFileNodes)
    throw InputError(
        fmt::format("the wiring has {} nodes; give 1 to {}", wiring.nodes, with_commas(kMaxFileNodes)));
  const Count hosts = wiring.hosts.value_or(wiring.nodes);
  if (hosts < 1 || hosts > wiring.nodes)
    throw InputError(
        fmt::format("the wiring has {} hosts; give 1 to its {}", hosts, counted(wiring.nodes, "node")));
  if (wiring.endpoints.empty()) return;
  if (std::ssize(wiring.endpoints) != hosts) {
    throw InputError(
        fmt::format("the wiring lists endpoints for {} of its {}; give one count for each host, or none",
                    wiring.endpoints.size(), counted(hosts, "host")));
  }
  const auto [fewest, most] = std::ranges::minmax(wiring.endpoints);
  if (fewest < 1)
    throw InputError(
        fmt::format("a host has {} endpoints; give it at least 1, or number it after the hosts", fewest));
  check_p(most);
  if (fewest != most && most > kMostUnevenEndpoints)
    throw InputError(
        fmt::format("a host has {} endpoints, past the limit of {} where hosts differ; give it fewer",
                    with_commas(most), with_commas(kMostUnevenEndpoints)));
}

std::vector<Edge> edges_in(const Wiring& wiring) {
  std::vector<Edge> edges;
  edges.reserve(wiring.links.size());
  for (const auto& [u, v] : wiring.links) {
    if (u == v || std::min(u, v) < 0 || std::max(u, v) >= wiring.nodes) {
      throw InputError(
          fmt::format("link {} of the wiring joins {} and {}; a link joins two different nodes from 0 to {}",
                      edges.size(), u, v, wiring.nodes - 1));
    }
    edges.emplace_back(static_cast<Node>(u), static_cast<Node>(v));
  }
  return edges;
}

std::vector<std::string> checked_names(const Wiring& wiring) {
  std::vector<std::string> names;
  std::ranges::transform(wiring.names, std::back_inserter(names),
                         [](const std::string& name) { return to_utf8(name); });
  const std::set<std::string_view> different(names.begin(), names.end());
  if (!names.empty() &&
      (std::ssize(different) != wiring.nodes || different.size() != names.size() || different.contains("")))
    throw InputError("the names of the wiring's nodes must be one for each, all different, and none empty");
  return names;
}

/// An empty one for a family's own shape, which is not built for it.
const StoredGraph& stored_in(const Shape& shape) {
  static const StoredGraph none;
  return takes_path(*shape.family) ? stored_graph_of(*shape.build()) : none;
}

/// The mistakes that are easy to make in a list of links.
Notes doubts_about(const Wiring& wiring, const Graph& graph) {
  Notes notes;
  const auto warn = [&](std::string_view text) {
    notes.push_back(
        {Note::Level::warning, Note::Topic::input, to_utf8(fmt::format("graph:{}: {}", wiring.name, text))});
  };
  if (const Count components = count_components(graph); components > 1)
    warn(disconnection_note(components, graph.degree(0) == 0 && wiring.names.empty()
                                            ? ", and nodes count from 0, which has no link"
                                            : ""));
  const Count rising =
      std::ranges::count_if(wiring.links, [](const auto& link) { return link.first < link.second; });
  const auto is_doubled = [&](Node node) {
    const auto ends = graph.neighbours(node);
    for (size_t i = 0; i < ends.size(); i += 2) {
      if (i + 1 == ends.size() || ends[i] != ends[i + 1]) return false;
    }
    return true;
  };
  bool is_both_ways = rising > 0 && 2 * rising == std::ssize(wiring.links);
  for (Node node = 0; node < graph.nodes() && is_both_ways; ++node) is_both_ways = is_doubled(node);
  if (is_both_ways)
    warn("each pair is listed in both directions, which makes two parallel links; list a single link once");
  return notes;
}

}  // namespace

topofront::Design detail::design_in(const Context& context, const DesignState& design) {
  topofront::Design brought = design.design;
  Shape& shape = brought.shape;
  if (shape.holder || context.state()->registry.find(shape.family->name()) == shape.family) return brought;
  if (shape.family->name() != kFileFamily) throw made_elsewhere("this design");
  shape.holder = {design.context, shape.family};
  return brought;
}

Design::Design(const Context& context, const std::string& name, std::optional<Count> p) {
  check_p(p);
  detail::Call call(context.state());
  const topofront::Design design = parse_design(context.state()->registry, name, p);
  for (const std::string& remark : design.shape.build()->notes())
    call.tell({Note::Level::note, Note::Topic::input, fmt::format("{}: {}", design.shape.name(), remark)});
  state_ = detail::share(detail::DesignState{context.state(), design, call.take_notes()});
}

Design::Design(const Wiring& wiring, std::optional<Count> p) {
  check_p(p);
  check_nodes(wiring);
  StoredGraph stored{.graph = Graph(wiring.nodes, edges_in(wiring), wiring.hosts.value_or(wiring.nodes)),
                     .names = checked_names(wiring),
                     .endpoints = wiring.endpoints};
  stored.cabling.switch_names = stored.names;
  const Notes notes = doubts_about(wiring, stored.graph);
  // Equal hosts need only their p.
  const bool is_even =
      std::ranges::adjacent_find(stored.endpoints, std::not_equal_to()) == stored.endpoints.end();
  if (is_even && !stored.endpoints.empty()) {
    p = p.value_or(stored.endpoints[0]);
    stored.endpoints.clear();
  }
  const Shape shape = stored_shape(std::move(stored), wiring.name);
  const Count own_p = shape.build()->outline().default_p;
  state_ = detail::share(detail::DesignState{nullptr, {shape, p.value_or(own_p), own_p}, notes});
}

std::string Design::name() const { return state_->design.name(); }

const std::string& Design::family() const { return state_->design.shape.family->name(); }

std::vector<std::pair<std::string, Argument>> Design::parameters() const {
  const Shape& shape = state_->design.shape;
  const Arguments all = shape.family->implied(shape.arguments);
  std::vector<std::pair<std::string, Argument>> named;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].is_set()) named.emplace_back(shape.family->info().parameters[i].name, all[i]);
  }
  return named;
}

Count Design::p() const { return state_->design.p; }

Count Design::planes() const { return state_->design.copies.planes; }

Count Design::rails() const { return state_->design.copies.rails; }

Rational Design::endpoints(const Model& model) const {
  const std::optional<Count>& populate = model.state().model.hardware.populate;
  return populate ? std::min<Rational>(endpoints(), *populate) : endpoints();
}

Rational Design::endpoints() const {
  const Settings settings{.memory = nullptr};  // counting them builds nothing
  return Rational(Analysis(state_->design.shape, settings).endpoints(p())) * rails();
}

std::optional<std::string> Design::file() const {
  const Shape& shape = state_->design.shape;
  return takes_path(*shape.family) && !is_from_memory(shape)
             ? std::optional(InputSource::parse(shape.arguments[0].text()).path)
             : std::nullopt;
}

std::optional<std::string> Design::source() const {
  const std::string& source = stored_in(state_->design.shape).source;
  return source.empty() ? file() : source;
}

std::vector<std::string> Design::node_names() const {
  const StoredGraph& stored = stored_in(state_->design.shape);
  if (!stored.names.empty() || stored.first_number == 0) return stored.names;
  std::vector<std::string> numbers(stored.graph.nodes());
  std::ranges::generate(numbers, [next = stored.first_number]() mutable { return std::to_string(next++); });
  return numbers;
}

Design Design::with_p(Count p) const {
  check_p(p);
  detail::DesignState changed = *state_;
  changed.design.p = p;
  return Design(detail::share(std::move(changed)));
}

const Notes& Design::notes() const { return state_->notes; }

Wiring wiring_of(const Context& context, const Design& design) {
  detail::Call call(context.state());
  return call.run([&] {
    const Settings settings = call.settings();
    Analysis analysis(detail::design_in(context, design.state()).shape, settings);
    const Graph& graph = analysis.graph();
    analysis.require_spare(8 * (graph.arcs() + graph.hosts()), "listing the links");
    Wiring wiring{.nodes = graph.nodes(), .hosts = graph.hosts(), .name = analysis.shape().name()};
    wiring.names = design.node_names();
    wiring.links.reserve(graph.arcs() / 2);
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (const Node other : graph.neighbours(node)) {
        if (other > node) wiring.links.emplace_back(node, other);
      }
      if (node < graph.hosts()) wiring.endpoints.push_back(analysis.endpoints_at(node, design.p()));
    }
    return wiring;
  });
}

}  // namespace topofront::api
