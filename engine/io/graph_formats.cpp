#include "engine/io/graph_formats.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "engine/base/memory.hpp"
#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/lines.hpp"
#include "engine/io/metis_file.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr Count kMaxGraphFileBytes = Count{16} << 30;
/// The text, the list of pairs and the graph are all held at one moment.
constexpr Count kMemoryPerFileByte = 5;

bool looks_like_fabric(std::string_view text) {
  Lines lines(text);
  for (int seen = 0; seen < 50 && lines.next_content("#"); ++seen) {
    const std::string_view line = lines.line();
    Words words(line);
    const std::string_view first = words.next();
    const bool is_node = (first == "Switch" || first == "Ca" || first == "Hca") &&
                         parse_integer(words.next()) && words.next().starts_with('"');
    if (is_node || line.starts_with("vendid=") || line.starts_with("switchguid=")) return true;
  }
  return false;
}

StoredGraph parse_any(const TextFile& file) {
  const std::string_view text = trim(file.text);
  const std::string extension = lowercase(std::filesystem::path(file.name).extension().string());
  const auto is_one_of = [&](std::string_view extensions) {
    return !extension.empty() && extensions.find(extension + " ") != std::string_view::npos;
  };
  if (text.empty()) throw InputError({file.name, 1}, "the file is empty; list one link per line, as in 0 1");
  if (same_name(text.substr(0, 14), "%%MatrixMarket") || is_one_of(".mtx .mm "))
    return parse_matrix_market_graph(file);
  if (text.starts_with('<') || is_one_of(".graphml ")) return parse_graphml(file);
  if (looks_like_fabric(text)) return parse_ibnetdiscover(file);
  if (is_metis_name(file.name)) return parse_metis(file);
  if (is_one_of(".dot .gv .gml .gexf .json ")) {
    throw InputError(
        {file.name},
        fmt::format("{} files are not read; save the graph as an edge list or as GraphML", extension));
  }
  if (is_one_of(".edges .edgelist .el .csv .tsv ")) return parse_edge_list(file);
  try {
    return parse_metis(file);  // its rules are so strict that an edge list does not pass by chance
  } catch (const InputError&) {
    return parse_edge_list(file);
  }
}

}  // namespace

StoredGraph parse_graph(const TextFile& file) {
  StoredGraph result = parse_any(file);
  if (const Count components = count_components(result.graph); components > 1) {
    result.notes.push_back(
        fmt::format("the graph is disconnected, with {} components; hosts that cannot reach each other leave "
                    "it no diameter or mean path",
                    with_commas(components)));
  }
  return result;
}

StoredGraph read_graph_file(const std::string& path, Count memory) {
  std::error_code no_size;
  if (const auto size = static_cast<Count>(std::filesystem::file_size(path, no_size));
      !no_size && size <= kMaxGraphFileBytes) {
    require_memory(size * kMemoryPerFileByte, memory, fmt::format("reading {}", path));
  }
  return parse_graph(read_text_file(path, std::min(kMaxGraphFileBytes, memory / kMemoryPerFileByte)));
}

}  // namespace topofront
