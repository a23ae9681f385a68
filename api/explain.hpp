// How one design stands against a query's constraints and front.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/query.hpp"
#include "api/row.hpp"

namespace topofront::api {

struct Explanation {
  enum class Standing {
    infeasible,
    dominated,
    on_front,
    not_searched,  ///< feasible and not dominated, but outside the query's families or ranges
  };
  struct Breach {
    std::string metric;  ///< cost, if no parts can build the design
    std::string rule;    ///< such as "radix <= 64"
  };

  Standing standing;
  /// With the metrics of the constraints and objectives. Costly ones are left out once a constraint is
  /// broken.
  Row row;
  std::vector<Breach> broken;
  std::string obstacle;  ///< why no parts can build it, if that is so
  /// A front design that dominates it: of its own family if there is one, and then the nearest in size.
  std::optional<Row> dominator;
  std::string text;  ///< all of that in a sentence or a few
  Notes notes;
};

/// As its enumerator is spelt.
std::string name_of(Explanation::Standing standing);

/// It runs the search, unless the design is infeasible.
Explanation explain(const Context& context, const Query& query, const Design& design);

}  // namespace topofront::api
