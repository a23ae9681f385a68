// A network that is given link by link, in a file or by a program.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

struct StoredGraph {
  Graph graph;
  std::vector<std::string> names;  ///< of the nodes; empty if they are numbered from `first_number`
  Count first_number = 0;
  std::vector<Count> endpoints;    ///< at each host; empty if each has p
  std::vector<std::string> notes;  ///< every choice made in reading that changes the graph
};

}  // namespace topofront
