// A design's bill of materials: the cheapest switch for each node, and the cheapest cable that reaches
// for each link and endpoint.
#pragma once

#include <string>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/graph/graph.hpp"
#include "engine/hardware/catalogue.hpp"
#include "engine/hardware/floor_plan.hpp"

namespace topofront {

struct Bill {
  struct Line {
    const Part* part;
    Wide count = 0;
    Wide length = 0;  ///< in millimetres

    [[nodiscard]] Rational metres() const { return {length, kMillimetres}; }
    [[nodiscard]] Rational cost() const;
    [[nodiscard]] std::optional<Rational> watts() const;
  };

  /// Those of endpoints included. Only an Installer counts them.
  struct Links {
    Count all = 0;
    Count optical = 0;
    Count longest = 0;  ///< in millimetres
    Count bundles = 0;  ///< pairs of racks that they join
  };

  std::vector<Line> lines;  ///< the parts in use, by kind and then in catalogue order
  std::string obstacle;     ///< why no parts can build it; if so, cost and watts mean nothing
  Rational cost;
  std::optional<Rational> watts = 0;  ///< empty if a part in use has none
  Rational metres;
  Count racks = 0;
  std::string rate_error = {};  ///< the obstacle, with its fix, if that is a rate that no part offers
  Links links = {};

  /// Drops the empty lines, and sums the cost and the watts.
  void add_up();
};

struct BillRequest {
  const Topology& topology;
  const Graph* graph;  ///< of the topology, to read the links quicker; may be null
  std::function<Count(Count node)> endpoints_at;
  const Catalogue& catalogue;
  const FloorSettings& floor;
  Ticker tick = {};
};

/// For one copy without any hardware or modules. It streams the links, without building the graph. The lines
/// point into the catalogue.
Bill make_bill(const BillRequest& request);

}  // namespace topofront
