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
    bool is_switch = false;
    Count count = 0;
    Rational metres;
    Rational cost;
    std::optional<Rational> watts;  ///< empty if the catalogue gives none
    std::string kind = {};          ///< switch, cable, module or fibre
  };

  /// Why no parts can build it. If this is not empty, the lines and the report lack what has no part.
  std::string obstacle;
  std::vector<Line> lines;        ///< by kind, and then in catalogue order
  std::optional<Rational> cost;   ///< empty if there is an obstacle
  std::optional<Rational> watts;  ///< likewise, and if a part in use has none
  Rational metres;
  Count racks = 0;
  Notes notes;
  Report report;
};

/// With `since`, only what must be added to a design that has so many endpoints installed. Throws InputError
/// if its links run at a rate that no part offers.
Bill bill(const Context& context, const Design& design, const Model& model = {}, Count since = 0);

}  // namespace topofront::api
