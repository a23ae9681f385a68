// Chooses the reader for a graph file.
#pragma once

#include <string>

#include "engine/io/graph_file.hpp"

namespace topofront {

/// Tells the format by the content and the extension, and notes it if the graph is not connected.
StoredGraph parse_graph(const TextFile& file);

/// Throws RunError if reading would take more than `memory` bytes.
StoredGraph read_graph_file(const std::string& path, Count memory);

}  // namespace topofront
