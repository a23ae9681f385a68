#include "reports/exports/fabric_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/analysis/bills.hpp"
#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

class Ports {
 public:
  explicit Ports(const ExportJob& job)
      : graph(job.analysis.graph()), first_endpoint_(1), names_(job.server_names) {
    if (job.analysis.endpoints(job.p) > kMaxGraphNodes)
      throw InputError(
          fmt::format("this export is limited to {}; lower p", counted(kMaxGraphNodes, "endpoint")));
    for (Node node = 0; node < graph.nodes(); ++node)
      first_endpoint_.push_back(first_endpoint_.back() + job.analysis.endpoints_at(node, job.p));
  }

  [[nodiscard]] Count first_endpoint(Node node) const { return first_endpoint_[node]; }
  [[nodiscard]] Count endpoints(Node node) const { return first_endpoint_[node + 1] - first_endpoint_[node]; }
  [[nodiscard]] std::string endpoint_name(Count endpoint) const {
    return names_.empty() ? fmt::format("n{}", endpoint) : names_[endpoint];
  }
  [[nodiscard]] Count port(Node node, Count arc) const {
    return endpoints(node) + arc - graph.first_arc(node) + 1;
  }
  /// Which of a bundle of parallel links this is, from 0.
  [[nodiscard]] Count copy(Node node, Count arc) const {
    return arc - graph.find_arc(node, graph.target(arc));
  }
  [[nodiscard]] Count far_port(Node node, Count arc) const {
    return port(graph.target(arc), graph.find_arc(graph.target(arc), node) + copy(node, arc));
  }

  /// Each link once, from its lower end.
  template <typename Visit>
  void each_link(Visit visit) const {
    for (Node node = 0; node < graph.nodes(); ++node) {
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
        if (graph.target(arc) > node) visit(node, arc);
      }
    }
  }

  template <typename Visit>
  void each_endpoint(Visit visit) const {
    for (Node node = 0; node < graph.hosts(); ++node) {
      for (Count slot = 0; slot < endpoints(node); ++slot) visit(node, slot, first_endpoint(node) + slot);
    }
  }

  const Graph& graph;

 private:
  std::vector<Count> first_endpoint_;
  const std::vector<std::string>& names_;
};

Count repeated_links(const ExportJob& job) {
  const Ports ports(job);
  Count repeats = 0;
  ports.each_link([&](Node node, Count arc) { repeats += ports.copy(node, arc) > 0 ? 1 : 0; });
  return repeats;
}

/// The hierarchy that Slurm is told of: each switch that hosts nothing, over its neighbours nearer the hosts.
struct Hierarchy {
  std::map<Node, std::set<Node>> children;
  std::vector<Node> tops;
  bool spans_all = false;  // whether one top switch is above every host

  explicit Hierarchy(const Graph& graph) {
    std::vector<Node> level(graph.nodes(), kUnreached);
    std::vector<Node> order;
    for (Node host = 0; host < graph.hosts(); ++host) level[order.emplace_back(host)] = 0;
    for (size_t head = 0; head < order.size(); ++head) {
      const Node node = order[head];
      bool is_top = true;
      for (const Node other : graph.neighbours(node)) {
        if (level[other] == kUnreached) level[order.emplace_back(other)] = level[node] + 1;
        if (level[other] != level[node] + 1) continue;
        children[other].insert(node);
        is_top = false;
      }
      if (is_top) tops.push_back(node);
    }
    std::set<Node> below = {tops.back()};
    while (*below.rbegin() >= graph.hosts()) {
      const Node highest = below.extract(std::prev(below.end())).value();
      below.insert(children[highest].begin(), children[highest].end());
    }
    spans_all = below.size() == graph.hosts();
  }
};

template <typename Nodes>
std::string switch_list(const Nodes& nodes) {
  return fmt::format("s[{}]", fmt::join(nodes, ","));
}

}  // namespace

void write_booksim(const ExportJob& job, std::ostream& out) {
  const Ports ports(job);
  for (Node node = 0; node < ports.graph.nodes(); ++node) {
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), "router {}", node);
    for (Count i = 0; i < ports.endpoints(node); ++i)
      fmt::format_to(fmt::appender(line), " node {}", ports.first_endpoint(node) + i);
    for (Count arc = ports.graph.first_arc(node); arc < ports.graph.first_arc(node + 1); ++arc) {
      if (ports.graph.target(arc) > node && ports.copy(node, arc) == 0)
        fmt::format_to(fmt::appender(line), " router {}", ports.graph.target(arc));
    }
    out << fmt::to_string(line) << '\n';
  }
}

std::string booksim_caveat(const ExportJob& job) {
  const Count repeats = repeated_links(job);
  return repeats == 0
             ? ""
             : fmt::format(
                   "BookSim merges parallel links, so it will lack {} of this network and their bandwidth",
                   counted(repeats, "link"));
}

void write_simgrid(const ExportJob& job, std::ostream& out) {
  const Ports ports(job);
  const Graph& graph = ports.graph;
  const Capacities& capacities = job.analysis.capacities();
  std::map<Edge, Rational> bundles;
  ports.each_link([&](Node node, Count arc) {
    Rational& capacity = bundles[{node, graph.target(arc)}];
    capacity = capacity + capacities.of_class[graph.link_class(arc)];
  });
  const auto each_cable = [&](const auto& visit) {
    ports.each_endpoint([&](Node node, Count /*slot*/, Count endpoint) {
      visit(fmt::format("n{}", endpoint), fmt::format("s{}", node), 1);
    });
    for (const auto& [ends, capacity] : bundles)
      visit(fmt::format("s{}", ends.first), fmt::format("s{}", ends.second), capacity);
  };
  out << "<?xml version=\"1.0\"?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n<platform "
         "version=\"4.1\">\n"
         "  <zone id=\"network\" routing=\"DijkstraCache\">\n";
  ports.each_endpoint([&](Node /*node*/, Count /*slot*/, Count endpoint) {
    out << fmt::format("    <host id=\"n{}\" speed=\"1Gf\"/>\n", endpoint);
  });
  for (Node node = 0; node < graph.nodes(); ++node) out << fmt::format("    <router id=\"s{}\"/>\n", node);
  each_cable([&](const std::string& from, const std::string& to, const Rational& capacity) {
    out << fmt::format(
        "    <link id=\"{}-{}\" bandwidth=\"{}Gbps\" latency=\"100ns\" sharing_policy=\"SPLITDUPLEX\"/>\n",
        from, to, (capacity * 100).str());
  });
  each_cable([&](const std::string& from, const std::string& to, const Rational& /*capacity*/) {
    out << fmt::format(
        "    <route src=\"{0}\" dst=\"{1}\"><link_ctn id=\"{0}-{1}\" direction=\"UP\"/></route>\n", from, to);
  });
  out << "  </zone>\n</platform>\n";
}

std::string simgrid_caveat(const ExportJob& job) {
  return repeated_links(job) == 0 ? ""
                                  : "SimGrid allows one route between two switches, so each bundle of "
                                    "parallel links is one link with their total bandwidth";
}

// ibsim reads a LID and a link rate from the comment on each port, and warns where there is none.
void write_ibsim(const ExportJob& job, std::ostream& out) {
  if (job.analysis.radix(job.p) > 254)
    throw InputError("an InfiniBand switch has at most 254 ports; choose a design with a smaller radix");
  const Ports ports(job);
  const Graph& graph = ports.graph;
  for (Node node = 0; node < graph.nodes(); ++node) {
    out << fmt::format("Switch\t{} \"s{}\"\n", std::max<Count>(1, ports.endpoints(node) + graph.degree(node)),
                       node);
    for (Count i = 0; i < ports.endpoints(node); ++i)
      out << fmt::format("[{}]\t\"n{}\"[1]\t# lid 0 4xQDR\n", i + 1, ports.first_endpoint(node) + i);
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      out << fmt::format("[{}]\t\"s{}\"[{}]\t# lid 0 4xQDR\n", ports.port(node, arc), graph.target(arc),
                         ports.far_port(node, arc));
    }
    out << '\n';
  }
  ports.each_endpoint([&](Node node, Count slot, Count endpoint) {
    out << fmt::format("Hca\t1 \"n{}\"\n[1]\t\"s{}\"[{}]\t# lid 0 4xQDR\n\n", endpoint, node, slot + 1);
  });
}

void write_slurm_topology(const ExportJob& job, std::ostream& out) {
  const Ports ports(job);
  const Hierarchy hierarchy(ports.graph);
  out << "# For TopologyPlugin=topology/tree.\n";
  if (const std::string caveat = slurm_caveat(job); !caveat.empty()) out << "# " << caveat << ".\n";
  for (Node host = 0; host < ports.graph.hosts(); ++host) {
    std::set<std::string> names;
    const Count first = ports.first_endpoint(host);
    for (Count i = 0; i < ports.endpoints(host) && !job.server_names.empty(); ++i)
      names.insert(ports.endpoint_name(first + i));
    const std::string range = ports.endpoints(host) == 1
                                  ? ports.endpoint_name(first)
                                  : fmt::format("n[{}-{}]", first, first + ports.endpoints(host) - 1);
    out << fmt::format("SwitchName=s{} Nodes={}\n", host,
                       names.empty() ? range : fmt::format("{}", fmt::join(names, ",")));
  }
  for (const auto& [node, children] : hierarchy.children)
    out << fmt::format("SwitchName=s{} Switches={}\n", node, switch_list(children));
  if (hierarchy.spans_all) return;
  std::map<Count, std::vector<Node>> groups;
  for (const Node top : hierarchy.tops) groups[job.analysis.topology().group(top)].push_back(top);
  if (groups.size() == 1 || groups.size() == hierarchy.tops.size()) {
    out << fmt::format("SwitchName=root Switches={}\n", switch_list(hierarchy.tops));
    return;
  }
  Count count = 0;
  for (const auto& entry : groups)
    out << fmt::format("SwitchName=g{} Switches={}\n", count++, switch_list(entry.second));
  out << fmt::format("SwitchName=root Switches=g[0-{}]\n", count - 1);
}

std::string slurm_caveat(const ExportJob& job) {
  if (Hierarchy(job.analysis.graph()).spans_all) return "";
  return "this network is not a tree, so its groups hang under made-up switches: Slurm keeps which endpoints "
         "share a switch or a group, and loses "
         "the links between switches of one level, with all distances and bandwidth that depend on them";
}

void write_cables(const ExportJob& job, std::ostream& out) {
  const Model& model = job.analysis.settings().model;
  if (const Bill& bill = job.analysis.facet<Bills>().bill(job.p); !bill.obstacle.empty())
    throw InputError(fmt::format("it cannot be built: {}; add such a part with --catalogue", bill.obstacle));
  const Ports ports(job);
  const FloorPlan floor(
      job.analysis.topology(), [&](Count node) { return job.analysis.endpoints_at(node, job.p); },
      model.floor);
  // A link is a node and an arc; an endpoint's cable is a node and, counting down from -1, a slot.
  std::vector<std::pair<Node, Count>> cables;
  ports.each_link([&](Node node, Count arc) { cables.emplace_back(node, arc); });
  ports.each_endpoint(
      [&](Node node, Count slot, Count /*endpoint*/) { cables.emplace_back(node, -1 - slot); });
  const auto row = [&](size_t i) {
    const auto [node, arc] = cables[i];
    const bool is_link = arc >= 0;
    const Count slot = -1 - arc;
    const Count rack = floor.rack_of(node);
    const Count far_rack =
        is_link ? floor.rack_of(ports.graph.target(arc)) : rack + slot / model.floor.rack_endpoints;
    const Count length = floor.length(std::abs(floor.spot(rack).column - floor.spot(far_rack).column),
                                      std::abs(floor.spot(rack).row - floor.spot(far_rack).row));
    return std::vector<Cell>{
        Cell::of(i),
        Cell::of(rack),
        Cell::of(node),
        Cell::of(is_link ? ports.port(node, arc) : slot + 1),
        Cell::of(far_rack),
        is_link ? Cell::of(ports.graph.target(arc)) : Cell{},
        Cell::of(is_link ? ports.far_port(node, arc) : 1),
        {is_link ? "" : ports.endpoint_name(ports.first_endpoint(node) + slot)},
        {is_link ? job.analysis.shape().family->info().link_classes[ports.graph.link_class(arc)]
                 : "endpoint"},
        Cell::of(Rational(length, kMillimetres)),
        {model.catalogue->cable_for(length)->name}};
  };
  job.write_table({{{"cable"},
                    {"from_rack"},
                    {"from_switch"},
                    {"from_port"},
                    {"to_rack"},
                    {"to_switch"},
                    {"to_port"},
                    {"to_endpoint"},
                    {"class"},
                    {"length_m"},
                    {"part"}},
                   cables.size(),
                   row},
                  out);
}

}  // namespace topofront
