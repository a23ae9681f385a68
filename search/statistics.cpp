#include "search/statistics.hpp"

namespace topofront {

Tally& Tally::operator+=(const Tally& more) {
  return *this = {add_capped(rejected, more.rejected), add_capped(pruned, more.pruned),
                  feasible + more.feasible, on_front + more.on_front, ranges + more.ranges};
}

Removed& Removed::operator+=(const Removed& more) {
  return *this = {add_capped(candidates, more.candidates), ranges + more.ranges};
}

Statistics Statistics::blank(const Scenario& scenario) {
  return {std::vector<Tally>(scenario.selections.size()), std::vector<Removed>(scenario.constraints.size()),
          scenario.must_be_buildable ? std::optional(Removed{}) : std::nullopt};
}

Statistics& Statistics::operator+=(const Statistics& more) {
  for (size_t i = 0; i < families.size(); ++i) families[i] += more.families[i];
  for (size_t i = 0; i < removed_by.size(); ++i) removed_by[i] += more.removed_by[i];
  if (unbuildable) *unbuildable += more.unbuildable.value();
  for (size_t i = 0; i < kStages; ++i) reached[i] += more.reached[i];
  left_out += more.left_out;
  work += more.work;
  met_empty = met_empty || more.met_empty;
  return *this;
}

}  // namespace topofront
