// The METIS graph format: a header "nodes links [format [weights per node]]", then one line of
// neighbours per node, numbered from 1. A blank line is a node without links.
#pragma once

#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

struct MetisFile {
  struct Entry {
    Node from;  ///< from 0, and below `to`
    Node to;
    Count weight;
    Count line;
  };

  Count nodes = 0;
  bool has_link_weights = false;
  std::vector<Entry> links;
};

/// Whether the extension is one that METIS files have.
bool is_metis_name(const std::string& path);

/// Checks that both ends list each link, with one weight, and that the header's counts are right.
MetisFile read_metis(const TextFile& file);

}  // namespace topofront
