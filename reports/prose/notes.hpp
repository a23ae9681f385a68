// What an answer leaves open, in words.
#pragma once

#include <string>
#include <vector>
#include "search/study/study.hpp"

namespace topofront {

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

}  // namespace topofront
