// The permutation whose traffic travels farthest under given lengths, which is the one that they prove most
// of (Jyothi et al., SC 2016; Namyar et al., SIGCOMM 2021). Hosts may have any numbers of endpoints, so it is
// a transportation problem. It is solved by shortest augmenting paths, as Jonker and Volgenant do for
// assignments.
#pragma once

#include "engine/flow/hostile/permutation.hpp"
#include "engine/flow/solver/flow_problem.hpp"

namespace topofront {

/// With more hosts there is no table of distances, and each host takes the farthest endpoints that are left.
inline constexpr Count kMaxMatchedHosts = 8192;

struct Matching {
  Permutation flows;  ///< empty if the work did not suffice for the distances
  Count work = 0;
};

/// `lengths` has one of 0 to 2^20 for each arc, the same for parallel ones. Where the limit on work stops the
/// exact method, the hosts that are left are matched greedily too.
Matching longest_matching(const Graph& graph, std::span<const Count> endpoints,
                          std::span<const Count> lengths, const FlowLimits& limits,
                          Count most_exact_hosts = kMaxMatchedHosts);

}  // namespace topofront
