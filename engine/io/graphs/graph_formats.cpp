#include "engine/io/graphs/graph_formats.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <numeric>

#include "engine/base/memory.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/graphs/metis_file.hpp"
#include "engine/io/graphs/other_files.hpp"
#include "engine/io/input_file.hpp"
#include "engine/io/square_table.hpp"

namespace topofront {
namespace {

constexpr Count kMaxGraphFileBytes = Count{16} << 30;
/// The text, the list of pairs and the graph are all held at one moment.
constexpr Count kMemoryPerFileByte = 5;

constexpr FileFormat kEdgeNames{.extensions = ".edges .edgelist .el .csv .tsv"};

/// A short edge list can obey METIS's rules, and a damaged METIS file can pass for an edge list.
bool seems_metis(const TextFile& file) {
  if (kEdgeNames.has_extension_of(file.name)) return false;
  return (is_metis_name(file.name) && !is_cabling_table(file)) || is_metis(file);  // which reads it whole
}

/// This is the last resort, so what it cannot be is refused here.
bool seems_edge_list(const TextFile& file) {
  const auto has_extension = [&](const GraphFormat& format) { return format.has_extension_of(file.name); };
  if (std::ranges::any_of(graph_formats(), has_extension)) return false;
  refuse_other_files(file);
  return is_edge_list(file);
}

constexpr std::array<GraphFormat, 18> kGraphFormats = {{
    {{"mtx", "matrix-market", "a Matrix Market file", ".mtx .mm", is_matrix_market},
     parse_matrix_market_graph},
    {{"graphml", "", "GraphML", ".graphml", is_graphml}, parse_graphml},
    {{"simgrid", "", "a SimGrid platform", "", is_simgrid}, parse_simgrid},
    {{"dot", "gv graphviz ptm", "DOT", ".dot .gv", is_dot}, parse_dot},
    {{"ibnetdiscover", "ibsim", "an ibnetdiscover dump", "", is_ibnetdiscover}, parse_ibnetdiscover},
    {{"ibnetdiscover-p", "", "the output of ibnetdiscover -p", "", is_ibnetdiscover_ports},
     parse_ibnetdiscover_ports},
    {{"iblinkinfo", "", "the output of iblinkinfo", "", is_iblinkinfo}, parse_iblinkinfo},
    {{"slurm", "topology.conf scontrol", "a Slurm topology", "", is_slurm_conf}, parse_slurm_conf},
    {{"slurm-yaml", "topology.yaml", "Slurm's topology.yaml", "", is_slurm_yaml}, parse_slurm_yaml},
    {{"anynet", "booksim", "a BookSim anynet file", ".anynet", is_anynet}, parse_anynet},
    {{"ns3", "ns-3 astra-sim simai", "an ASTRA-sim ns-3 topology", "", is_ns3_topology}, parse_ns3_topology},
    {{"golf", "grid", "a Graph Golf grid graph", "", is_golf_grid}, parse_golf_grid},
    {{"metis", "chaco", "a METIS graph", "", seems_metis}, parse_metis},
    {{"cables", "", "a cable list", "", is_cable_list, true}, parse_cable_list},
    {{"distances", "", "a distance matrix", "", is_distance_matrix}, parse_distance_matrix},
    {{"adjacency", "matrix", "an adjacency matrix", "", is_adjacency_matrix}, parse_adjacency_matrix},
    {{"table", "csv xlsx netbox", "a table of links", "", is_cabling_table, true}, parse_edge_list},
    {{"edges", "edgelist", "an edge list", "", seems_edge_list, true}, parse_edge_list},
}};

const GraphFormat& format_of(const TextFile& file, const ReadOptions& options) {
  if (trim(file.text).empty())
    throw InputError({file.name, 1}, "the file is empty; list one link per line, as in 0 1");
  if (!options.columns.empty() &&
      options.from.empty()) {  // it is a table, unless it is plainly something else
    const auto* found = std::ranges::find_if(
        kGraphFormats, [&](const GraphFormat& one) { return one.has_columns || one.recognises(file); });
    return found->has_columns ? *choose_format(graph_formats(), file, "table") : *found;
  }
  const GraphFormat* format = choose_format(graph_formats(), file, options.from);
  if (format != nullptr) return *format;
  Lines lines(file.text);
  lines.next_content("#%");
  std::vector<std::string> names;
  names.reserve(kGraphFormats.size());
  for (const GraphFormat& known : kGraphFormats) names.emplace_back(known.name);
  throw InputError(
      {file.name, lines.number()},
      fmt::format(
          "this seems to be prose or a log, and no network; list one link per line, or name the format with "
          "--from {}",
          join(names, "|")));
}

std::string counts_of(const StoredGraph& stored) {
  const Graph& graph = stored.graph;
  std::string text =
      fmt::format("{} and {}", counted(graph.nodes(), "switch"), counted(graph.arcs() / 2, "link"));
  if (stored.endpoints.empty() && graph.hosts() == graph.nodes())
    return text + (stored.cabling.switch_names.empty()
                       ? ""
                       : "; if some of those are servers, name them with --servers");
  const Count endpoints = std::accumulate(stored.endpoints.begin(), stored.endpoints.end(), Count{0});
  return fmt::format("{}, with {} on {}", text, endpoints == 0 ? "endpoints" : counted(endpoints, "endpoint"),
                     counted(graph.hosts(), "switch"));
}

/// A switch that is apart from the busiest, as a footer or a misspelt name would be.
std::string stray_name(const StoredGraph& stored) {
  const std::vector<std::string>& names = stored.cabling.switch_names;
  if (names.empty()) return "";
  Node busiest = 0;
  for (Node node = 0; node < names.size(); ++node) {
    if (stored.graph.degree(node) > stored.graph.degree(busiest)) busiest = node;
  }
  Bfs bfs(stored.graph);
  bfs.run(busiest);
  Node stray = 0;
  while (bfs.distance(stray) != kUnreached) ++stray;
  return fmt::format(", and {} does not reach {}", quote(names[stray]), quote(names[busiest]));
}

}  // namespace

std::span<const GraphFormat> graph_formats() { return kGraphFormats; }

std::string disconnection_note(Count components, std::string_view which) {
  return fmt::format(
      "the graph is disconnected, with {} components{}; hosts that cannot reach each other leave it no "
      "diameter or mean path",
      with_commas(components), which);
}

StoredGraph parse_graph(const TextFile& file, const ReadOptions& options) {
  // Text that was pasted from a page or a mail has no-break spaces. Only in a table can one be within a name.
  const bool is_pasted = file.text.find("\u00A0") != std::string::npos && !file.is_made_csv;
  const TextFile spaced = is_pasted ? TextFile{file.name, replace_all(file.text, "\u00A0", " ")} : TextFile{};
  const GraphFormat& format = format_of(is_pasted ? spaced : file, options);
  if (!format.has_columns)
    options.allow_only({"from", "sheet", "servers", "exclude"}, file.name, format.what);
  StoredGraph result = format.parse(is_pasted && !format.has_columns ? spaced : file, options);
  result.notes.insert(result.notes.begin(),
                      fmt::format("{}: {}", format.reading_of(file, result.columns), counts_of(result)));
  if (const Count components = count_components(result.graph); components > 1) {
    result.notes.push_back(disconnection_note(components, stray_name(result)));
    if (components > 2 && result.graph.nodes() == 2 * components && !result.names.empty())
      result.notes.back() += "; if the names have ports in them, write each as DEVICE:PORT";
  }
  return result;
}

StoredGraph read_graph_file(const std::string& source, Count memory) {
  const InputSource input = InputSource::parse(source);
  std::error_code no_size;
  if (const auto size = static_cast<Count>(std::filesystem::file_size(input.path, no_size));
      !no_size && size <= kMaxGraphFileBytes) {
    require_memory(size * kMemoryPerFileByte, memory, fmt::format("reading {}", input.path));
  }
  if (no_size && source.starts_with("path="))
    throw InputError(
        {source}, fmt::format("there is no such file; a path stands alone, as in file:{}", source.substr(5)));
  const auto has_header = [](const TextFile& sheet) {
    return is_cabling_table(sheet) || find_square_table(sheet);
  };
  StoredGraph stored =
      parse_graph(read_input(input, std::min(kMaxGraphFileBytes, memory / kMemoryPerFileByte), {has_header}),
                  input.options);
  stored.source = std::filesystem::absolute(input.path, no_size);
  return stored;
}

}  // namespace topofront
