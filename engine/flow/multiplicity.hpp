// The number of shortest paths between hosts, with parallel links counted apart. It is the first pass of the
// link loads, by the same two kernels. Their counts are exact below 2^53, and LongCounts takes the sources
// with more.
#pragma once

#include "engine/flow/link_loads.hpp"
#include "engine/flow/path_spread.hpp"

namespace topofront {

/// Takes two or more hosts, and ignores the request's endpoints. The result is an estimate only if the
/// sources were sampled. Throws InputError if `keeps_pairs`, and there are over a million different counts.
PathSpread path_multiplicity(const Graph& graph, const LoadRequest& request, bool keeps_pairs);

}  // namespace topofront
