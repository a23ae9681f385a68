// What failures leave of a network, as an analysis of its own.
#pragma once

#include <memory>

#include "engine/analysis/analysis.hpp"
#include "engine/distances/faults.hpp"

namespace topofront {

/// What is left at one step of a trial in which the hosts stay connected. Links keep their capacities, and
/// hosts the endpoints that they have at `p`, which is the part's default. It shares the memory of `intact`,
/// which must outlive it.
std::unique_ptr<Analysis> damaged_part(Analysis& intact, Count p, const FaultPlan& plan,
                                       const FaultStep& step, size_t connected_trial);

}  // namespace topofront
