// A network that is given link by link, in a file or by a program.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

/// One class of a stored graph's links.
struct LinkSpeed {
  std::string name;   ///< as the file has it, such as 4xHDR
  Rational capacity;  ///< in endpoint link rates
};

/// What an installed fabric calls its parts. Any list, and any text, may be empty.
struct Cabling {
  struct Endpoint {
    std::string switch_port;
    std::string server;
    std::string adapter;
    std::string server_port;
    std::string speed;
  };

  std::vector<std::string> switch_names;
  /// At the lower and the higher node of each link, in the order of the arcs that leave the lower.
  std::vector<std::array<std::string, 2>> link_ports;
  std::vector<Endpoint> endpoints;  ///< node by node
  bool names_servers = false;
  std::string unit_speed;  ///< which has capacity 1
};

struct StoredGraph {
  Graph graph;
  std::vector<std::string> names;  ///< of the nodes; empty if they are numbered from `first_number`
  Count first_number = 0;
  std::vector<Count> endpoints;   ///< at each host; empty if each has p
  std::vector<LinkSpeed> speeds;  ///< of each link class; empty if the file gives none
  Cabling cabling;
  std::string columns;             ///< that were read, in words
  std::string source;              ///< the absolute path of the file that it was read or changed from
  std::vector<std::string> notes;  ///< every choice made in reading that changes the graph
};

}  // namespace topofront
