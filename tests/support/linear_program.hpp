// The least congestion of a flow problem as a linear program, solved by COIN-OR's CLP.
#pragma once

#include <ClpSimplex.hpp>
#include <CoinPackedMatrix.hpp>
#include <stdexcept>

#include "engine/flow/solver/flow_problem.hpp"

namespace topofront::test {

/// It has a variable for each sender and arc, and one for the congestion, which it minimizes. Each sender has
/// a row for each node, and then each arc has one.
inline void load_flow_program(const FlowProblem& problem, ClpSimplex& program) {
  const Graph& graph = problem.graph;
  const auto nodes = static_cast<int>(graph.nodes());
  const int first_arc_row = nodes * static_cast<int>(graph.hosts());
  std::vector<int> rows;
  std::vector<int> columns;
  std::vector<double> entries;
  int column = 0;
  const auto enter = [&](Count row, double entry) {
    rows.push_back(static_cast<int>(row));
    columns.push_back(column);
    entries.push_back(entry);
  };
  std::vector<double> least(first_arc_row + graph.arcs(), -COIN_DBL_MAX);
  std::vector<double> most(least.size());
  for (Node sender = 0; sender < graph.hosts(); ++sender) {
    if (problem.demand.weights.empty() && problem.demand.flows_from(sender).empty()) continue;
    const Count first_row = Count{sender} * nodes;
    for (Node node = 0; node < graph.nodes(); ++node) {
      const double received = node < graph.hosts() ? problem.demand.between(sender, node) : 0;
      if (node != sender) least[first_row + node] = most[first_row + node] = received;
      for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc, ++column) {
        enter(first_row + node, -1);
        enter(first_row + graph.target(arc), 1);
        enter(first_arc_row + arc, 1);
      }
    }
  }
  for (Count arc = 0; arc < graph.arcs(); ++arc)
    enter(first_arc_row + arc, -problem.capacities[graph.link_class(arc)]);
  std::vector<double> objective(column + 1);
  objective.back() = 1;
  CoinPackedMatrix matrix(true, rows.data(), columns.data(), entries.data(),
                          static_cast<int>(entries.size()));
  matrix.setDimensions(static_cast<int>(least.size()), column + 1);
  program.setLogLevel(0);
  program.loadProblem(matrix, nullptr, nullptr, objective.data(), least.data(), most.data());
}

inline double least_congestion(const FlowProblem& problem) {
  ClpSimplex program;
  load_flow_program(problem, program);
  program.dual();
  if (!program.isProvenOptimal()) throw std::runtime_error("CLP found no optimum");
  return program.objectiveValue();
}

}  // namespace topofront::test
