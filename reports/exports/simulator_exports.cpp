#include "reports/exports/simulator_exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <regex>

#include "engine/base/text.hpp"
#include "engine/design/stored_shape.hpp"
#include "engine/graph/bfs.hpp"
#include "reports/exports/losses.hpp"
#include "reports/exports/ports.hpp"

namespace topofront {
namespace {

constexpr Count kMaxInfinibandPort = 254;

/// Only where the switches form a forest is one path all that there is.
void warn_of_one_path(const Graph& graph, std::string_view tool, Caveats& caveats) {
  if (graph.arcs() / 2 - count_parallel_links(graph) == graph.nodes() - count_components(graph)) return;
  caveats.push_back({fmt::format(
      "{} keeps one path per pair of switches, which starves a fat tree or any network with many "
      "equal paths; expect far less bandwidth than throughput gives",
      tool)});
}

/// What of an installed fabric a net file can hold.
struct NetFile {
  Ports ports;
  bool keeps_ports = true;
  bool keeps_speeds;

  explicit NetFile(const ExportJob& job) : ports(checked(job)) {
    const auto fits = [](const std::string& port) {
      const Count number = parse_integer(port).value_or(0);
      return number >= 1 && number <= kMaxInfinibandPort && std::to_string(number) == port;
    };
    ports.each_link([&](Node node, Count arc) {
      keeps_ports = keeps_ports && fits(ports.link_port(node, arc)) &&
                    fits(ports.link_port(ports.graph.target(arc), ports.reverse(node, arc)));
    });
    ports.each_endpoint([&](Node node, Count slot, Count /*endpoint*/) {
      keeps_ports = keeps_ports && fits(ports.endpoint_port(node, slot));
    });
    const StoredGraph& stored = stored_graph_of(job.analysis.topology());
    const std::regex infiniband("[0-9]+x[A-Z]DR(10)?");
    const auto is_infiniband = [&](const std::string& name) { return std::regex_match(name, infiniband); };
    keeps_speeds = is_infiniband(stored.cabling.unit_speed) &&
                   std::ranges::all_of(stored.speeds, is_infiniband, &LinkSpeed::name);
  }

  static const ExportJob& checked(const ExportJob& job) {
    if (job.analysis.radix(job.p) > kMaxInfinibandPort)
      throw InputError("an InfiniBand switch has at most 254 ports; choose a design with a smaller radix");
    return job;
  }

  /// ibsim reads a LID and a link rate from the comment on each port, and warns where there is none.
  [[nodiscard]] std::string port_line(const std::string& port, char kind, Count far,
                                      const std::string& far_port, const std::string& speed) const {
    return fmt::format("[{}]\t\"{}{}\"[{}]\t# lid 0 {}\n", port, kind, far, far_port,
                       keeps_speeds ? speed : "4xQDR");
  }

  static std::string description(bool is_known, const std::string& text) {
    return is_known ? fmt::format("\t# \"{}\"", replace_all(replace_all(trim(text), "\"", "'"), "\n", " "))
                    : "";
  }

  void write_switch(Node node, std::ostream& out) const {
    std::map<Count, std::string> lines;
    for (Count slot = 0; slot < ports.endpoints(node); ++slot) {
      const Count endpoint = ports.first_endpoint(node) + slot;
      const std::string port = ports.endpoint_port(node, slot, keeps_ports);
      lines[*parse_integer(port)] =
          port_line(port, 'n', ports.in_order(endpoint), "1", ports.endpoint_speed(endpoint));
    }
    for (Count arc = ports.graph.first_arc(node); arc < ports.graph.first_arc(node + 1); ++arc) {
      const Node far = ports.graph.target(arc);
      const std::string port = ports.link_port(node, arc, keeps_ports);
      lines[*parse_integer(port)] = port_line(
          port, 's', far, ports.link_port(far, ports.reverse(node, arc), keeps_ports), ports.link_speed(arc));
    }
    out << fmt::format("Switch\t{} \"s{}\"{}\n", lines.empty() ? 1 : lines.rbegin()->first, node,
                       description(ports.names_switches(), ports.switch_name(node)));
    for (const auto& entry : lines) out << entry.second;
    out << '\n';
  }

  void write_adapter(Node node, Count slot, Count endpoint, std::ostream& out) const {
    const Cabling::Endpoint* const installed = ports.installed(endpoint);
    const std::string name =
        fmt::format("{} {}", ports.server_name(endpoint), installed == nullptr ? "" : installed->adapter);
    out << fmt::format("Hca\t1 \"n{}\"{}\n{}\n", ports.in_order(endpoint),
                       description(ports.names_servers(), name),
                       port_line("1", 's', node, ports.endpoint_port(node, slot, keeps_ports),
                                 ports.endpoint_speed(endpoint)));
  }
};

}  // namespace

void write_booksim(const ExportJob& job, std::ostream& out) {
  const Ports ports(job);
  for (Node node = 0; node < ports.graph.nodes(); ++node) {
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), "router {}", node);
    for (Count i = 0; i < ports.endpoints(node); ++i)
      fmt::format_to(fmt::appender(line), " node {}", ports.in_rail(ports.first_endpoint(node) + i));
    for (Count arc = ports.graph.first_arc(node); arc < ports.graph.first_arc(node + 1); ++arc) {
      if (ports.graph.target(arc) > node && ports.copy(node, arc) == 0)
        fmt::format_to(fmt::appender(line), " router {}", ports.graph.target(arc));
    }
    out << fmt::to_string(line) << '\n';
  }
}

Caveats booksim_caveats(const ExportJob& job) {
  const Graph& graph = graph_with_endpoints(job);
  Caveats caveats = losses(job, {});
  if (const Count repeats = count_parallel_links(graph); repeats > 0) {
    caveats.push_back(
        {fmt::format("BookSim merges parallel links, so it will lack {} of this network and their bandwidth",
                     counted(repeats, "link"))});
  }
  warn_of_one_path(graph, "BookSim", caveats);
  return caveats;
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
      visit(fmt::format("n{}", ports.in_order(endpoint)), fmt::format("s{}", node), 1);
    });
    for (const auto& [ends, capacity] : bundles)
      visit(fmt::format("s{}", ends.first), fmt::format("s{}", ends.second), capacity);
  };
  out << "<?xml version=\"1.0\"?>\n<!DOCTYPE platform SYSTEM \"https://simgrid.org/simgrid.dtd\">\n<platform "
         "version=\"4.1\">\n"
         "  <zone id=\"network\" routing=\"DijkstraCache\">\n";
  ports.each_endpoint([&](Node /*node*/, Count /*slot*/, Count endpoint) {
    out << fmt::format("    <host id=\"n{}\" speed=\"1Gf\"/>\n", ports.in_order(endpoint));
  });
  for (Node node = 0; node < graph.nodes(); ++node) out << fmt::format("    <router id=\"s{}\"/>\n", node);
  each_cable([&](const std::string& from, const std::string& to, const Rational& capacity) {
    out << fmt::format(
        "    <link id=\"{}-{}\" bandwidth=\"{}Gbps\" latency=\"100ns\" sharing_policy=\"SPLITDUPLEX\"/>\n",
        from, to, (capacity * link_gbps(job)).str());
  });
  each_cable([&](const std::string& from, const std::string& to, const Rational& /*capacity*/) {
    out << fmt::format(
        "    <route src=\"{0}\" dst=\"{1}\"><link_ctn id=\"{0}-{1}\" direction=\"UP\"/></route>\n", from, to);
  });
  out << "  </zone>\n</platform>\n";
}

Caveats simgrid_caveats(const ExportJob& job) {
  const Graph& graph = graph_with_endpoints(job);
  Caveats caveats = losses(job, {.capacities = true});
  if (count_parallel_links(graph) > 0) {
    caveats.push_back(
        {"SimGrid allows one route between two switches, so each bundle of parallel links is one link with "
         "their "
         "total bandwidth"});
  }
  warn_of_one_path(graph, "SimGrid", caveats);
  return caveats;
}

void write_ibsim(const ExportJob& job, std::ostream& out) {
  const NetFile file(job);
  for (Node node = 0; node < file.ports.graph.nodes(); ++node) file.write_switch(node, out);
  file.ports.each_endpoint(
      [&](Node node, Count slot, Count endpoint) { file.write_adapter(node, slot, endpoint, out); });
}

Caveats ibsim_caveats(const ExportJob& job) {
  const NetFile file(job);
  Caveats caveats = losses(
      job,
      {.capacities = file.keeps_speeds && job.analysis.settings().model.capacities.empty(), .names = true});
  if (!file.keeps_ports)
    caveats.push_back({"numbered the ports anew, as InfiniBand's run from 1 to 254", false});
  return caveats;
}

}  // namespace topofront
