// A design's bill of materials: the cheapest switch for each node, and the cheapest cable that reaches
// for each link and endpoint.
#pragma once

#include <string>
#include <vector>

#include "engine/hardware/catalogue.hpp"

namespace topofront {

class Analysis;

struct Bill {
  struct Line {
    const Part* part;
    bool is_switch;
    Wide count = 0;
    Wide length = 0;  ///< in millimetres

    [[nodiscard]] Rational metres() const { return {length, kMillimetres}; }
    [[nodiscard]] Rational cost() const;
    [[nodiscard]] Rational watts() const { return Rational(count) * Rational(part->watts, kMillionths); }
  };

  std::vector<Line> lines;  ///< the parts in use, in catalogue order, switches first
  std::string obstacle;     ///< why no parts can build it; if so, cost and watts mean nothing
  Rational cost;
  Rational watts;
  Rational metres;
  Count racks = 0;
};

struct BillTotals {
  Rational metres;
  Rational racks;
  std::optional<Rational> cost;
  std::optional<Rational> watts;
};

/// Streams the links, without building the graph. Throws InputError past a limit on size.
Bill make_bill(Analysis& analysis, Count p);

}  // namespace topofront
