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
    bool is_switch;
    Wide count = 0;
    Wide length = 0;  ///< in millimetres

    [[nodiscard]] Rational metres() const { return {length, kMillimetres}; }
    [[nodiscard]] Rational cost() const;
    [[nodiscard]] std::optional<Rational> watts() const;
  };

  std::vector<Line> lines;  ///< the parts in use, in catalogue order, switches first
  std::string obstacle;     ///< why no parts can build it; if so, cost and watts mean nothing
  Rational cost;
  std::optional<Rational> watts = 0;  ///< empty if a part in use has none
  Rational metres;
  Count racks = 0;
};

struct BillRequest {
  const Topology& topology;
  const Graph* graph;  ///< of the topology, to read the links quicker; may be null
  std::function<Count(Count node)> endpoints_at;
  const Catalogue& catalogue;
  const FloorSettings& floor;
  Ticker tick = {};
};

/// Streams the links, without building the graph. The lines point into the catalogue.
Bill make_bill(const BillRequest& request);

}  // namespace topofront
