// Works out again what a certificate of the flow solver proves, one sender at a time and with none of its
// code.
#pragma once

#include "engine/flow/solver/flow_problem.hpp"

namespace topofront {

/// Finds the distances by Dijkstra's method, and each sender's flow on every arc. Throws RunError if a length
/// is negative, the routings' shares are not a whole, or a flow does not deliver its demand.
CongestionBounds check_flow(const FlowProblem& problem, const FlowCertificate& certificate,
                            const Ticker& tick = {});

}  // namespace topofront
