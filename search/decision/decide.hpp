// A scenario's front with what a buyer holds it against: the baseline, and each family's own front.
#pragma once

#include <set>

#include "search/study/study.hpp"

namespace topofront {

/// Gives the part its result, its baseline, and its families' fronts if the study wants those.
void decide(const Scenario& scenario, const Study& study, const Registry& registry, const Settings& settings,
            const SearchOptions& options, Study::Part& part);

/// For a part that is no mere shard: keeps of each family its front or else its nearest miss, tells which of
/// those and the baseline are on the front, and thins the fronts.
void settle(const std::vector<const Metric*>& columns, Study::Part& part);

/// Those of the front's rows, if the lead objective is a price.
std::set<Rational> front_prices(const std::vector<const Metric*>& columns, const Study::Part& part);

/// By a search for the lead objective alone, above that price. Nothing if the options stop it.
std::optional<RunnerUp> find_runner_up(const Scenario& scenario, const Study& study, const Rational& price,
                                       const Registry& registry, const Settings& settings,
                                       const SearchOptions& options);

/// The order in which a buyer reads rows: by the lead objective and then the others, and exact rows before
/// their ties.
bool reads_before(const Row& a, const Row& b, size_t lead);

}  // namespace topofront
