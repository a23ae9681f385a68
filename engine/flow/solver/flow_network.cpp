#include "engine/flow/solver/flow_network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/disjoint_sets.hpp"

namespace topofront {

FlowNetwork::FlowNetwork(const FlowProblem& posed) : problem(posed) {
  const Graph& graph = problem.graph;
  const Demand& demand = problem.demand;
  const std::vector<Symmetry> symmetries = problem.kept_symmetries();
  find_orbits(symmetries, bundle_up());

  std::vector<Source> sources = source_orbits(graph, symmetries);
  std::erase_if(sources, [&](const Source& source) {
    return demand.weights.empty() ? demand.flows_from(source.node).empty() : demand.weights[source.node] == 0;
  });
  copies.resize(graph.hosts());
  for (Source& source : sources) {
    copies[source.node] = static_cast<double>(source.weight);
    // All-to-all traffic keeps every symmetry, and so has few senders. A batch for each size of orbit would
    // leave many lanes empty.
    if (!demand.weights.empty()) source.weight = 1;
  }
  batches = batch_sources(graph, sources, kFlowLanes, Dealing::balls).batches;

  const Wide all = std::accumulate(demand.weights.begin(), demand.weights.end(), Wide{0});
  for (const SourceBatch& batch : batches) {
    double sent = 0;
    for (const Node sender : batch.sources) {
      double own = all > 0 ? static_cast<double>(demand.weights[sender] * (all - demand.weights[sender])) : 0;
      for (const Flow& flow : demand.flows_from(sender)) own += static_cast<double>(flow.weight);
      sent += own * copies[sender];
    }
    total_demand += sent;
    batch_demand = std::max(batch_demand, sent);
  }
}

/// Returns the capacity of each bundle.
std::vector<double> FlowNetwork::bundle_up() {
  const Graph& graph = problem.graph;
  std::vector<double> capacities;
  for (Node node = 0; node < graph.nodes(); ++node) {
    first.push_back(std::ssize(target));
    middle.push_back(first.back());
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      if (arc == graph.first_arc(node) || graph.target(arc) != target.back()) {
        target.push_back(graph.target(arc));
        capacities.push_back(0);
        if (target.back() < node) ++middle.back();
      }
      capacities.back() += problem.capacities[graph.link_class(arc)];
    }
  }
  first.push_back(std::ssize(target));
  return capacities;
}

Count FlowNetwork::find_bundle(Node from, Node to) const {
  const auto end = target.begin() + first[from + 1];
  const auto found = std::lower_bound(target.begin() + first[from], end, to);
  if (found == end || *found != to)
    throw RunError("a symmetry of the family does not keep its links; run families --check on it");
  return found - target.begin();
}

void FlowNetwork::find_orbits(std::span<const Symmetry> symmetries, std::span<const double> capacities) {
  const auto each_bundle = [&](const auto& visit) {
    for (Node node = 0; node < nodes(); ++node) {
      for (Count bundle = first[node]; bundle < first[node + 1]; ++bundle) visit(node, bundle);
    }
  };
  // Bundles into a node come in the order of its own.
  std::vector<Count> reverse(target.size());
  std::vector<Count> next = first;
  each_bundle([&](Node /*node*/, Count bundle) { reverse[bundle] = next[target[bundle]]++; });

  DisjointSets<Count> sets(target.size());
  for (const Symmetry& symmetry : symmetries) {
    const std::vector<Node> image = tabulate(problem.graph, symmetry);
    each_bundle(
        [&](Node node, Count bundle) { sets.join(bundle, find_bundle(image[node], image[target[bundle]])); });
  }
  if (problem.demand.is_mutual())
    each_bundle([&](Node /*node*/, Count bundle) { sets.join(bundle, reverse[bundle]); });

  std::vector<double> at_node(nodes());
  each_bundle([&](Node node, Count bundle) { at_node[node] += capacities[bundle]; });
  orbit.resize(target.size());
  each_bundle([&](Node node, Count bundle) {
    const Count lowest = sets.find(bundle);
    orbit[bundle] = lowest == bundle ? static_cast<Node>(orbits()) : orbit[lowest];
    if (lowest == bundle) {
      size.push_back(0);
      capacity.push_back(0);
      spread.push_back(capacities[bundle] / std::sqrt(at_node[node] * at_node[target[bundle]]));
    }
    size[orbit[bundle]] += 1;
    capacity[orbit[bundle]] += capacities[bundle];
  });
  for (const Count bundle : reverse) reverse_orbit.push_back(orbit[bundle]);
}

Count FlowNetwork::sweep_work() const {
  return std::ssize(batches) * Count{kFlowLanes} * (std::ssize(target) / 2 + 2 * Count{nodes()});
}

void FlowNetwork::each_arc(const std::function<void(Count arc, double capacity, Node orbit)>& visit) const {
  const Graph& graph = problem.graph;
  for (Node node = 0; node < nodes(); ++node) {
    Count bundle = first[node];
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1); ++arc) {
      if (graph.target(arc) != target[bundle]) ++bundle;
      visit(arc, problem.capacities[graph.link_class(arc)], orbit[bundle]);
    }
  }
}

}  // namespace topofront
