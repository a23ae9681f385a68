// The table of graph formats.
#pragma once

#include <string>

#include "engine/io/file_format.hpp"
#include "engine/io/graphs/graph_file.hpp"

namespace topofront {

struct GraphFormat : FileFormat {
  StoredGraph (*parse)(const TextFile& file, const ReadOptions& options);
};

/// In the order in which they are tried.
std::span<const GraphFormat> graph_formats();

/// For a graph in several pieces. `which` may point to one, as in ", and a does not reach b".
std::string disconnection_note(Count components, std::string_view which);

/// The first note says which format and columns were read, and what was counted.
StoredGraph parse_graph(const TextFile& file, const ReadOptions& options = {});

/// `source` is a path, perhaps with options. Throws RunError if reading would take more than `memory` bytes.
StoredGraph read_graph_file(const std::string& source, Count memory);

}  // namespace topofront
