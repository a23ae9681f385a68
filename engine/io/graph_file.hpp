// Graphs read from files: edge lists, METIS, Matrix Market, GraphML and ibnetdiscover dumps.
// Every reader throws InputError, with the line, for a file that is cut short or contradicts itself.
#pragma once

#include "engine/graph/stored_graph.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

inline constexpr Count kMaxFileNodes = 100'000'000;

StoredGraph parse_edge_list(const TextFile& file);
StoredGraph parse_metis(const TextFile& file);
StoredGraph parse_matrix_market_graph(const TextFile& file);
StoredGraph parse_graphml(const TextFile& file);
StoredGraph parse_ibnetdiscover(const TextFile& file);

}  // namespace topofront
