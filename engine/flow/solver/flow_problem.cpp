#include "engine/flow/solver/flow_problem.hpp"

#include <algorithm>
#include <utility>

#include "engine/flow/link_loads.hpp"
#include "engine/graph/orbits.hpp"

namespace topofront {
namespace {

Wide listed_weight(const Demand& demand, Node from, Node to) {
  const std::span<const Flow> row = demand.flows_from(from);
  const auto flow = std::ranges::lower_bound(row, to, {}, &Flow::to);
  return flow != row.end() && flow->to == to ? flow->weight : 0;
}

/// To six digits, and by enough to cover the errors of floating point. `way` is -1 or 1.
Rational rounded_outwards(double number, int way) {
  if (number <= 0) return 0;
  Count exponent = 0;
  for (; number >= 1e6; ++exponent) number /= 10;
  for (; number < 1e5; --exponent) number *= 10;
  return Rational(10).pow(exponent) * (static_cast<Count>(number * (1 + way * 1e-9)) + (way > 0 ? 1 : 0));
}

}  // namespace

Rational CongestionBounds::least() const { return meet() ? most() : rounded_outwards(proved, -1); }

Rational CongestionBounds::most() const {
  return meet() ? simplest_near(proved) : rounded_outwards(found, 1);
}

Count shared_flow_bytes(const FlowProblem& problem) {
  // Most of it is what L-BFGS remembers, which has one number for both directions if the demand is uniform.
  const Count per_arc = problem.demand.weights.empty() ? 380 : 230;
  return per_arc * problem.graph.arcs() + 64 * (problem.graph.nodes() + std::ssize(problem.demand.flows));
}

std::span<const Flow> Demand::flows_from(Node from) const {
  return {std::ranges::lower_bound(flows, from, {}, &Flow::from),
          std::ranges::upper_bound(flows, from, {}, &Flow::from)};
}

double Demand::between(Node from, Node to) const {
  if (weights.empty()) return static_cast<double>(listed_weight(*this, from, to));
  return from == to ? 0 : static_cast<double>(weights[from]) * static_cast<double>(weights[to]);
}

bool Demand::is_mutual() const {
  return std::ranges::all_of(
      flows, [&](const Flow& flow) { return listed_weight(*this, flow.to, flow.from) == flow.weight; });
}

bool Demand::is_kept_by(std::span<const Node> image) const {
  for (Node host = 0; host < weights.size(); ++host) {
    if (weights[image[host]] != weights[host]) return false;
  }
  return std::ranges::all_of(flows, [&](const Flow& flow) {
    return listed_weight(*this, image[flow.from], image[flow.to]) == flow.weight;
  });
}

std::vector<Symmetry> FlowProblem::kept_symmetries() const {
  std::vector<Symmetry> kept = symmetries;
  std::erase_if(kept,
                [&](const Symmetry& symmetry) { return !demand.is_kept_by(tabulate(graph, symmetry)); });
  return kept;
}

}  // namespace topofront
