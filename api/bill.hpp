// A design's bill of materials.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/design.hpp"
#include "api/model.hpp"
#include "api/report.hpp"

namespace topofront::api {

struct Bill {
  struct Line {
    std::string part;
    bool is_switch = false;  ///< else a cable
    Count count = 0;
    Rational metres;
    Rational cost;
    std::optional<Rational> watts;  ///< empty if the catalogue gives none
  };

  /// Why no parts can build it. If this is not empty, the lines and the report lack what has no part.
  std::string obstacle;
  std::vector<Line> lines;        ///< in catalogue order, switches first
  std::optional<Rational> cost;   ///< empty if there is an obstacle
  std::optional<Rational> watts;  ///< likewise, and if a part in use has none
  Rational metres;
  Count racks = 0;
  Notes notes;
  Report report;
};

Bill bill(const Context& context, const Design& design, const Model& model = {});

}  // namespace topofront::api
