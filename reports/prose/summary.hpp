// What a search did, and why, in words.
#pragma once

#include <string>
#include <vector>

#include "search/diagnosis/hair_miss.hpp"
#include "search/diagnosis/nearest_miss.hpp"
#include "search/diagnosis/verify.hpp"
#include "search/study/study.hpp"

namespace topofront {

/// Per family, how many designs were considered, rejected, pruned and on the front.
std::string search_summary(const Scenario& scenario, const Statistics& statistics);

/// The totals of that.
std::string search_summary_line(const Statistics& statistics);
/// Lines on the designs that the catalogue kept out, if it did.
std::string catalogue_summary(const Scenario& scenario, const Statistics& statistics);

/// To follow a miss of that bound, if spare ports have a part in it; else empty.
std::string spare_text(const Scenario& scenario, const Constraint& bound);

/// Which constraints removed how many, and the nearest misses.
std::string infeasible_summary(const Scenario& scenario, const Statistics& statistics,
                               const std::vector<NearestMiss>& misses);

/// A line for each.
std::string hair_notes(const Scenario& scenario, const std::vector<HairMiss>& misses);

std::string verification_summary(const Verification& verification);

}  // namespace topofront
