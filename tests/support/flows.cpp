#include "tests/support/flows.hpp"

#include <numeric>
#include <set>

#include "tests/support/linear_program.hpp"

namespace topofront::test {

Graph random_network(Dice& dice, Count hosts, Count other_nodes) {
  const Count nodes = hosts + other_nodes;
  std::vector<Node> order(nodes);
  std::iota(order.begin(), order.end(), 0);
  for (Count i = 1; i < nodes; ++i) std::swap(order[i], order[dice(0, i)]);
  std::multiset<std::pair<std::uint8_t, Edge>> links;
  const auto join = [&](Count a, Count b) {
    if (a != b) links.emplace(dice(0, 2), Edge{order[a], order[b]});
  };
  for (Count i = 1; i < nodes; ++i) join(i, dice(0, i - 1));
  for (Count more = dice(0, 2 * nodes); more > 0; --more) {
    const Count end = dice(0, nodes - 1);
    join(end, dice(0, nodes - 1));
  }
  std::vector<Edge> edges;
  std::vector<std::uint8_t> classes;
  for (const auto& [link_class, edge] : links) {
    edges.push_back(edge);
    classes.push_back(link_class);
  }
  return {nodes, edges, hosts, classes};
}

std::vector<double> random_capacities(Dice& dice) {
  if (dice.one_in(3)) return {1, 1, 1};
  return {1, static_cast<double>(dice(1, 8)) / 2, dice.one_in(4) ? 50.0 : 0.25};
}

void each_permutation(const std::vector<Count>& endpoints,
                      const std::function<void(const std::vector<Flow>&)>& visit) {
  std::vector<Node> senders;
  for (Node host = 0; host < endpoints.size(); ++host) senders.insert(senders.end(), endpoints[host], host);
  std::vector<Node> receivers = senders;
  std::set<std::multiset<Edge>> seen;
  do {
    std::multiset<Edge> pairs;
    std::vector<Flow> flows;
    for (size_t i = 0; i < senders.size(); ++i) {
      pairs.emplace(senders[i], receivers[i]);
      flows.push_back({senders[i], receivers[i], 1});
    }
    if (seen.insert(pairs).second) visit(merged_flows(flows));
  } while (std::next_permutation(receivers.begin(), receivers.end()));
}

double best_congestion(const FlowProblem& problem) { return least_congestion(problem); }

double worst_congestion(const FlowProblem& problem) {
  double worst = 0;
  each_permutation(problem.demand.weights, [&](const std::vector<Flow>& flows) {
    worst = std::max(worst, least_congestion({problem.graph, problem.capacities, {.flows = flows}}));
  });
  return worst;
}

}  // namespace topofront::test
