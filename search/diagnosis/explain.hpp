// How one design stands against a scenario's constraints and front.
#pragma once

#include <optional>
#include <vector>

#include "search/search.hpp"

namespace topofront {

/// A rule that a design fails.
struct Breach {
  const Metric* metric;
  std::optional<Constraint> constraint;  ///< none if it is that no parts can build the design
  std::string obstacle = {};             ///< and then why
  Value value = {};
  Size size = Size::installed;  ///< at which it has that value
};

struct Explanation {
  enum class Standing {
    infeasible,
    dominated,
    on_front,
    not_searched,  ///< feasible and not dominated, but outside the scenario's families or ranges
  };
  Standing standing = Standing::infeasible;
  std::vector<const Metric*> columns;  ///< the metrics of the constraints and objectives
  Row row;
  std::vector<Breach> broken;  ///< in the order of their stages
  /// A front design that dominates it: of its own family if there is one, and then the nearest in size.
  std::optional<Row> dominator;
  bool searched = false;  ///< whether it is among the scenario's candidates
  Count front_size = 0;

  [[nodiscard]] const Value& value(const Row& of, const Metric* metric) const;
};

Explanation explain(const Scenario& scenario, const Design& design, const Settings& settings,
                    const SearchOptions& options);

}  // namespace topofront
