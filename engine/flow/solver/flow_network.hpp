// A flow problem as the solver's kernels take it. Parallel arcs are one bundle, bundles that a symmetry
// exchanges are one orbit, and one sender stands for each orbit of senders.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/flow/path_flow_lanes.hpp"
#include "engine/flow/solver/flow_problem.hpp"
#include "engine/graph/source_batches.hpp"

namespace topofront {

/// One number for each orbit of bundles.
using OrbitValues = std::vector<double>;

/// The problem must outlive it.
struct FlowNetwork {
  const FlowProblem& problem;

  /// A node's bundles are sorted by target: those from first[node] lead down, and those from middle[node] up.
  std::vector<Count> first;
  std::vector<Count> middle;
  std::vector<Node> target;
  std::vector<Node> orbit;          ///< of each bundle
  std::vector<Node> reverse_orbit;  ///< of the bundle that comes back

  OrbitValues size;      ///< its bundles
  OrbitValues capacity;  ///< of them all
  /// A bundle's capacity, over the geometric mean of that of all bundles at its two ends. With these weights,
  /// walks of each length have about the same sum.
  OrbitValues spread;

  std::vector<SourceBatch> batches;
  std::vector<double> copies;  ///< the senders that each host stands for, which may differ within a batch
  double total_demand = 0;
  double batch_demand = 0;  ///< the most that a batch stands for

  explicit FlowNetwork(const FlowProblem& posed);

  [[nodiscard]] Node nodes() const { return problem.graph.nodes(); }
  [[nodiscard]] size_t orbits() const { return size.size(); }
  /// The steps of one sweep for all senders: a lane times a bundle or node.
  [[nodiscard]] Count sweep_work() const;

  /// Calls `visit` with each arc of the graph, its capacity, and its orbit.
  void each_arc(const std::function<void(Count arc, double capacity, Node orbit)>& visit) const;

  /// Calls `visit(lane, receiver, amount)` for all the traffic that a batch stands for.
  template <typename Visit>
  void each_flow(const SourceBatch& batch, const Visit& visit) const {
    const Demand& demand = problem.demand;
    std::array<double, kFlowLanes> sent{};
    for (size_t lane = 0; lane < batch.sources.size() && !demand.weights.empty(); ++lane)
      sent[lane] = copies[batch.sources[lane]] * static_cast<double>(demand.weights[batch.sources[lane]]);
    for (Node to = 0; to < demand.weights.size(); ++to) {
      const auto received = static_cast<double>(demand.weights[to]);
      for (size_t lane = 0; lane < batch.sources.size(); ++lane) {
        if (batch.sources[lane] != to) visit(lane, to, sent[lane] * received);
      }
    }
    for (size_t lane = 0; lane < batch.sources.size(); ++lane) {
      for (const Flow& flow : demand.flows_from(batch.sources[lane]))
        visit(lane, flow.to, copies[flow.from] * static_cast<double>(flow.weight));
    }
  }

 private:
  std::vector<double> bundle_up();
  void find_orbits(std::span<const Symmetry> symmetries, std::span<const double> capacities);
  [[nodiscard]] Count find_bundle(Node from, Node to) const;
};

}  // namespace topofront
