// Graphs read from files: edge lists, METIS, Matrix Market, GraphML and ibnetdiscover dumps.
// Every reader throws InputError, with the line, for a file that is cut short or contradicts itself.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

inline constexpr Count kMaxFileNodes = 100'000'000;

struct GraphFile {
  Graph graph;
  std::vector<std::string> names;  ///< of the nodes; empty if they are numbered from `first_number`
  Count first_number = 0;
  std::vector<Count> endpoints;    ///< at each host; empty unless the file lists them
  std::vector<std::string> notes;  ///< every choice made in reading that changes the graph
};

GraphFile parse_edge_list(const TextFile& file);
GraphFile parse_metis(const TextFile& file);
GraphFile parse_matrix_market_graph(const TextFile& file);
GraphFile parse_graphml(const TextFile& file);
GraphFile parse_ibnetdiscover(const TextFile& file);

}  // namespace topofront
