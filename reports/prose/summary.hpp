// What a search did, and why, in words.
#pragma once

#include <string>
#include <vector>

#include "search/diagnosis/explain.hpp"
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

/// Which constraints removed how many, and the nearest misses.
std::string infeasible_summary(const Scenario& scenario, const Statistics& statistics,
                               const std::vector<NearestMiss>& misses);

/// A line for each.
std::string hair_notes(const std::vector<HairMiss>& misses);

/// What it means that the study is incomplete, and where.
std::string incomplete_text(const Study& study);

/// For each minimum that some front rows meet only on an unproved value, a note that names them.
std::vector<std::string> unproved_notes(const Study& study, const Study::Part& part);

/// For each row, up to a few, in which a limit on work left values wider than their metrics promise.
std::vector<std::string> cut_short_notes(const std::vector<Row>& rows,
                                         const std::vector<const Metric*>& columns);

/// Those, and the first few designs that a min leaves out by an estimate, unless this is only a shard.
std::vector<std::string> caution_notes(const Study& study, const Study::Part& part);

/// A note on the families that have neither a front nor a near miss, if there are any.
std::vector<std::string> absent_family_notes(const Scenario& scenario, const Study::Part& part);

std::string verification_summary(const Verification& verification);

/// One sentence or a few, without the design's name.
std::string explanation_text(const Scenario& scenario, const Explanation& explanation);

}  // namespace topofront
