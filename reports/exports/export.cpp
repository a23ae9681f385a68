#include "reports/exports/export.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "reports/exports/cable_export.hpp"
#include "reports/exports/htsim_export.hpp"
#include "reports/exports/losses.hpp"
#include "reports/exports/ns3_exports.hpp"
#include "reports/exports/simulator_exports.hpp"
#include "reports/exports/slurm_exports.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/pictures/svg.hpp"

namespace topofront {
namespace {

constexpr Count kMaxMatrixNodes = 200'000;

/// The links from a node to one other.
struct Bundle {
  Count to;
  int link_class;
  Count links;
};

/// Calls `write(text, node, bundles)` for each node, with the bundles in rising order, and sends the
/// text on in large pieces. It stops when the stream fails. With `by_class`, a bundle has links of one class.
template <typename Write>
void write_rows(const Topology& topology, std::ostream& out, Write write, bool by_class = false) {
  std::vector<Link> links;
  std::vector<Bundle> bundles;
  fmt::memory_buffer text;
  for (Count node = 0; node < topology.nodes() && out; ++node) {
    links.clear();
    bundles.clear();
    topology.neighbours(node, links);
    std::ranges::sort(links, {}, [](const Link& link) { return std::pair(link.to, link.link_class); });
    for (const Link& link : links) {
      if (bundles.empty() || bundles.back().to != link.to ||
          (by_class && bundles.back().link_class != link.link_class))
        bundles.push_back({link.to, link.link_class, 0});
      ++bundles.back().links;
    }
    write(fmt::appender(text), node, bundles);
    if (text.size() < 65536 && node + 1 < topology.nodes()) continue;
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
    text.clear();
  }
}

/// Calls `write(text, u, bundle)` once for each link, from its lower end u.
template <typename Write>
void write_links(const Topology& topology, std::ostream& out, Write write) {
  write_rows(
      topology, out,
      [&](fmt::appender text, Count node, const std::vector<Bundle>& bundles) {
        for (const Bundle& bundle : bundles) {
          for (Count copy = 0; bundle.to > node && copy < bundle.links; ++copy) write(text, node, bundle);
        }
      },
      true);
}

Degrees degrees_of(const Topology& topology) {
  const auto known = topology.degrees();
  return known ? *known : count_degrees(topology);
}

/// METIS and Matrix Market allow a pair once, so parallel links become weights, and a comment says so.
struct Entries {
  Wide pairs;
  bool weighted = false;
  std::string comment;

  Entries(const Topology& topology, std::ostream& out) : pairs(degrees_of(topology).links) {
    if (topology.outline().has_parallel_links) {
      Wide ends = 0;
      write_rows(topology, out,
                 [&](fmt::appender /*text*/, Count /*node*/, const std::vector<Bundle>& bundles) {
                   ends += bundles.size();
                 });
      weighted = std::exchange(pairs, ends / 2) != ends / 2;
    }
    const std::string hosts =
        topology.hosts() < topology.nodes() ? fmt::format(" hosts={}", topology.hosts()) : "";
    if (weighted || !hosts.empty())
      comment = fmt::format("% topofront{}{}\n", hosts, weighted ? " weights=links" : "");
  }
};

void write_edges(const ExportJob& job, std::ostream& out) {
  const Topology& topology = job.analysis.topology();
  if (degrees_of(topology).lowest == 0) out << fmt::format("# topofront nodes={}\n", topology.nodes());
  write_links(topology, out, [](fmt::appender text, Count node, const Bundle& link) {
    fmt::format_to(text, FMT_COMPILE("{} {}\n"), node, link.to);
  });
}

void write_metis(const ExportJob& job, std::ostream& out) {
  const Entries entries(job.analysis.topology(), out);
  out << fmt::format("{}{} {}{}\n", entries.comment, job.analysis.topology().nodes(), entries.pairs,
                     entries.weighted ? " 001" : "");
  write_rows(job.analysis.topology(), out,
             [&](fmt::appender text, Count /*node*/, const std::vector<Bundle>& bundles) {
               for (const Bundle& bundle : bundles) {
                 fmt::format_to(text, FMT_COMPILE("{}{}"), &bundle == bundles.data() ? "" : " ",
                                bundle.to + 1);
                 if (entries.weighted) fmt::format_to(text, " {}", bundle.links);
               }
               *text++ = '\n';
             });
}

void write_matrix_market(const ExportJob& job, std::ostream& out) {
  const Entries entries(job.analysis.topology(), out);
  out << fmt::format("%%MatrixMarket matrix coordinate {0} symmetric\n{1}{2} {2} {3}\n",
                     entries.weighted ? "integer" : "pattern", entries.comment,
                     job.analysis.topology().nodes(), entries.pairs);
  write_rows(job.analysis.topology(), out,
             [&](fmt::appender text, Count node, const std::vector<Bundle>& bundles) {
               for (const Bundle& bundle : bundles) {
                 if (bundle.to < node) continue;
                 fmt::format_to(text, FMT_COMPILE("{} {}"), bundle.to + 1, node + 1);
                 if (entries.weighted) fmt::format_to(text, " {}", bundle.links);
                 *text++ = '\n';
               }
             });
}

void write_graphml(const ExportJob& job, std::ostream& out) {
  const Topology& topology = job.analysis.topology();
  const std::vector<std::string>& classes = job.analysis.capacities().names;
  const bool has_spines = topology.hosts() < topology.nodes();
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml "
         "xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
  if (has_spines) out << "  <key id=\"host\" for=\"node\" attr.name=\"host\" attr.type=\"boolean\"/>\n";
  out << "  <key id=\"endpoints\" for=\"node\" attr.name=\"endpoints\" attr.type=\"int\"/>\n";
  if (classes.size() > 1)
    out << "  <key id=\"class\" for=\"edge\" attr.name=\"class\" attr.type=\"string\"/>\n";
  out << "  <graph edgedefault=\"undirected\">\n";
  for (Count node = 0; node < topology.nodes() && out; ++node) {
    const std::string host =
        has_spines ? fmt::format("<data key=\"host\">{}</data>", node < topology.hosts()) : "";
    out << fmt::format("    <node id=\"{}\">{}<data key=\"endpoints\">{}</data></node>\n", node, host,
                       job.analysis.endpoints_at(node, job.p));
  }
  std::vector<std::string> ends;
  ends.reserve(classes.size());
  for (const std::string& name : classes)
    ends.push_back(classes.size() > 1 ? fmt::format("><data key=\"class\">{}</data></edge>", escape_xml(name))
                                      : "/>");
  write_links(topology, out, [&](fmt::appender text, Count node, const Bundle& link) {
    fmt::format_to(text, "    <edge source=\"{}\" target=\"{}\"{}\n", node, link.to,
                   ends.at(link.link_class));
  });
  out << "  </graph>\n</graphml>\n";
}

void write_dot(const ExportJob& job, std::ostream& out) {
  const auto quoted = [](const std::string& text) {
    return fmt::format("\"{}\"", replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""));
  };
  const Topology& topology = job.analysis.topology();
  const std::vector<std::string>& classes = job.analysis.capacities().names;
  out << fmt::format("graph {} {{\n", quoted(job.cluster.design().name()));
  for (Count node = 0; node < topology.nodes() && out; ++node)
    out << fmt::format("  {}{};\n", node, node < topology.hosts() ? "" : " [shape=box]");
  write_links(topology, out, [&](fmt::appender text, Count node, const Bundle& link) {
    fmt::format_to(text, "  {} -- {}{};\n", node, link.to,
                   classes.size() > 1 ? fmt::format(" [class={}]", quoted(classes.at(link.link_class))) : "");
  });
  out << "}\n";
}

void write_nodes(const ExportJob& job, std::ostream& out) {
  const Topology& topology = job.analysis.topology();
  Table table{{{"node"}}, static_cast<size_t>(topology.nodes()), [&](size_t node) {
                std::vector<Cell> cells = {Cell::of(node)};
                for (const Coordinate& coordinate : topology.coordinates(static_cast<Count>(node)))
                  cells.push_back({coordinate.value.str(), coordinate.value.is_integer()});
                return cells;
              }};
  for (const Coordinate& coordinate : topology.coordinates(0)) table.columns.push_back({coordinate.name});
  job.write_table(table, out);
}

void write_distances(const ExportJob& job, std::ostream& out) {
  if (job.analysis.topology().nodes() > kMaxMatrixNodes) {
    throw InputError(fmt::format("a distance matrix is limited to {}; use hist for the distribution",
                                 counted(kMaxMatrixNodes, "node")));
  }
  const Graph& graph = job.analysis.graph();
  Bfs bfs(graph);
  fmt::memory_buffer text;
  for (Node source = 0; source < graph.nodes() && out; ++source) {
    bfs.run(source);
    text.clear();
    for (Node node = 0; node < graph.nodes(); ++node) {
      if (bfs.distance(node) != kUnreached)
        fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), bfs.distance(node));
      text.push_back(node + 1 < graph.nodes() ? ',' : '\n');
    }
    out.write(text.data(), static_cast<std::streamsize>(text.size()));
  }
}

Caveats edges_caveats(const ExportJob& job) { return losses(job, {.hosts = false, .endpoints = false}); }

Caveats graph_caveats(const ExportJob& job) { return losses(job, {.endpoints = false}); }

Caveats graphml_caveats(const ExportJob& job) {
  Caveats caveats = losses(job, {});
  if (job.analysis.is_uneven(job.p)) {
    caveats.push_back(
        {"the hosts have unequal numbers of endpoints, which file: does not read from GraphML; cables keeps "
         "them"});
  } else if (job.p != 1) {
    caveats.push_back(
        {fmt::format("the endpoints in this format are for other tools; read it back with --p {}", job.p),
         false});
  }
  return caveats;
}

Caveats distances_caveats(const ExportJob& job) {
  Caveats caveats = edges_caveats(job);
  if (job.analysis.topology().nodes() <= kMaxMatrixNodes && count_parallel_links(job.analysis.graph()) > 0)
    caveats.push_back({"a distance matrix loses parallel links", false});
  return caveats;
}

void write_drawing(const ExportJob& job, std::ostream& out) { write_network_picture(job.cluster, out); }

constexpr std::array kExportFormats = {
    ExportFormat{"edges", ".edges", write_edges, edges_caveats},
    ExportFormat{"metis", ".graph", write_metis, graph_caveats},
    ExportFormat{"mtx", ".mtx", write_matrix_market, graph_caveats},
    ExportFormat{"graphml", ".graphml", write_graphml, graphml_caveats},
    ExportFormat{"dot", ".dot", write_dot, graph_caveats},
    ExportFormat{"nodes", "", write_nodes, nullptr, true},
    ExportFormat{"distances", "", write_distances, distances_caveats},
    ExportFormat{"svg", ".svg", write_drawing},
    ExportFormat{"booksim", ".anynet", write_booksim, booksim_caveats},
    ExportFormat{"simgrid", "", write_simgrid, simgrid_caveats},
    ExportFormat{"ibsim", "", write_ibsim, ibsim_caveats},
    ExportFormat{"slurm", ".conf", write_slurm_tree, slurm_tree_caveats},
    ExportFormat{"slurm-block", "", write_slurm_blocks, slurm_block_caveats},
    ExportFormat{"slurm-yaml", ".yaml", write_slurm_yaml, slurm_tree_caveats},
    ExportFormat{"cables", "", write_cables, cable_caveats, true, true},
    ExportFormat{"astra-sim", "", write_astra_sim, astra_sim_caveats, false, true},
    ExportFormat{"simai", "", write_simai, simai_caveats, false, true},
    ExportFormat{"htsim", ".topo", write_htsim, htsim_caveats},
};

}  // namespace

std::span<const ExportFormat> export_formats() { return kExportFormats; }

}  // namespace topofront
