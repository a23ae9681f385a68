// Helpers for the tests of the best routing.
#pragma once

#include "engine/flow/solver/flow_problem.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {

/// Connected, with three classes of links, some of them parallel.
Graph random_network(Dice& dice, Count hosts, Count other_nodes);
std::vector<double> random_capacities(Dice& dice);

/// Calls `visit` once for each way in which the endpoints can send to each other, one to one.
void each_permutation(const std::vector<Count>& endpoints,
                      const std::function<void(const std::vector<Flow>&)>& visit);

/// By a linear program.
double best_congestion(const FlowProblem& problem);
/// The same for the hardest permutation of the endpoints, which are the weights of the problem's demand.
double worst_congestion(const FlowProblem& problem);

/// Allows for the tolerance of the linear program.
inline bool at_most(double low, double high) { return low <= high * (1 + 1e-7); }

}  // namespace topofront::test
