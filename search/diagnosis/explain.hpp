// How one design stands against a scenario's constraints and front.
#pragma once

#include <optional>
#include <vector>

#include "search/breach.hpp"
#include "search/search.hpp"

namespace topofront {

struct Explanation : JudgedRow {
  enum class Standing {
    infeasible,
    dominated,
    on_front,
    not_searched,  ///< feasible and not dominated, but outside the scenario's families or ranges
  };
  Standing standing = Standing::infeasible;
  std::vector<const Metric*> columns;  ///< the metrics of the constraints and objectives
  /// A front design that dominates it: of its own family if there is one, and then the nearest in size.
  std::optional<Row> dominator;
  bool searched = false;  ///< whether it is among the scenario's candidates
  Count front_size = 0;

  [[nodiscard]] const Value& value(const Row& of, const Metric* metric) const;
};

Explanation explain(const Scenario& scenario, const Design& design, const Settings& settings,
                    const SearchOptions& options);

}  // namespace topofront
