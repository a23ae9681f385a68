#include "engine/flow/hostile/longest_matching.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/flow/solver/length_bound.hpp"

namespace topofront {
namespace {

/// Looking at one pair of hosts, in the solver's unit.
constexpr Count kPairWork = 16;

/// Who sends how much to whom, so far.
class Transport {
 public:
  explicit Transport(std::span<const Count> endpoints)
      : to_send_(endpoints.begin(), endpoints.end()),
        to_receive_(to_send_),
        senders_(endpoints.size()),
        price_(endpoints.size()) {}

  /// Sends what the host has left to the farthest hosts that have room.
  void send_greedily(Node host, std::span<const Length> distances) {
    while (to_send_[host] > 0) {
      Node best = hosts();
      for (Node other = 0; other < hosts(); ++other) {
        if (to_receive_[other] > 0 && (best == hosts() || distances[other] > distances[best])) best = other;
      }
      const Count amount = std::min(to_send_[host], to_receive_[best]);
      senders_[best][host] += amount;
      to_send_[host] -= amount;
      to_receive_[best] -= amount;
    }
  }

  /// Sends some of what the host has left, and moves others' traffic so that the whole stays the longest.
  /// Returns the rows of the table that it read.
  Count augment(Node host, std::span<const Length> table) {
    loss_.assign(hosts(), kUnbounded);
    came_by_.resize(hosts());
    is_settled_.assign(hosts(), 0);
    left_.assign(hosts(), kNowhere);
    left_[host] = hosts();
    Count rows = 1;
    relax(host, 0, table);
    Node receiver = nearest();
    for (; to_receive_[receiver] == 0; receiver = nearest(), ++rows) {
      is_settled_[receiver] = 1;
      for (const auto& [sender, amount] : senders_[receiver]) {
        if (left_[sender] != kNowhere) continue;
        left_[sender] = receiver;
        relax(sender, loss_[receiver] - price_[receiver] + table[size_t{sender} * hosts() + receiver], table);
        ++rows;
      }
    }
    for (Node other = 0; other < hosts(); ++other)
      price_[other] += is_settled_[other] != 0 ? loss_[receiver] - loss_[other] : 0;
    shift_along_path(host, receiver);
    return rows;
  }

  [[nodiscard]] Count left_to_send(Node host) const { return to_send_[host]; }

  [[nodiscard]] Permutation flows() const {
    std::vector<Flow> flows;
    for (Node to = 0; to < hosts(); ++to) {
      for (const auto& [from, amount] : senders_[to]) flows.push_back({from, to, amount});
    }
    return merged_flows(std::move(flows));
  }

 private:
  static constexpr Node kNowhere = ~Node{0};

  [[nodiscard]] Node hosts() const { return static_cast<Node>(price_.size()); }

  void relax(Node sender, Count loss, std::span<const Length> table) {
    const Length* const row = &table[size_t{sender} * hosts()];
    for (Node other = 0; other < hosts(); ++other) {
      const Count through = loss + price_[other] - row[other];
      if (through >= loss_[other]) continue;
      loss_[other] = through;
      came_by_[other] = sender;
    }
  }

  /// Of equals, one that has room.
  [[nodiscard]] Node nearest() const {
    Node best = 0;
    Count least = kUnbounded;
    for (Node other = 0; other < hosts(); ++other) {
      const Count key = 2 * loss_[other] + (to_receive_[other] > 0 ? 0 : 1);
      if (key >= least || is_settled_[other] != 0) continue;
      least = key;
      best = other;
    }
    return best;
  }

  void shift_along_path(Node host, Node last) {
    Count amount = std::min(to_send_[host], to_receive_[last]);
    for (Node sender = came_by_[last]; sender != host; sender = came_by_[left_[sender]])
      amount = std::min(amount, senders_[left_[sender]].at(sender));
    to_send_[host] -= amount;
    to_receive_[last] -= amount;
    for (Node receiver = last;;) {
      const Node sender = came_by_[receiver];
      senders_[receiver][sender] += amount;
      if (sender == host) return;
      receiver = left_[sender];
      if ((senders_[receiver].at(sender) -= amount) == 0) senders_[receiver].erase(sender);
    }
  }

  std::vector<Count> to_send_;
  std::vector<Count> to_receive_;
  std::vector<std::map<Node, Count>> senders_;  // of each receiver
  std::vector<Count>
      price_;  // of each receiver. Every sender's distance less the price is highest where it sends

  // Dijkstra's method on the receivers, for the path that loses the least distance.
  std::vector<Count> loss_;
  std::vector<Node> came_by_;  // the sender that would move to each receiver
  std::vector<Node> left_;     // the receiver that each sender would leave
  std::vector<char> is_settled_;
};

/// Every host sends, and no two bundles are alike.
FlowProblem all_senders(const Graph& graph) {
  FlowProblem problem{graph, std::vector<double>(256, 1), {}};
  for (Node host = 0; host < graph.hosts(); ++host)
    problem.demand.flows.push_back({host, host == 0 ? 1U : 0U, 1});
  return problem;
}

std::vector<Length> inward_lengths(const FlowNetwork& network, std::span<const Count> lengths) {
  std::vector<Length> inward;
  for (Node node = 0; node < network.nodes(); ++node) {
    for (Count bundle = network.first[node]; bundle < network.first[node + 1]; ++bundle)
      inward.push_back(
          static_cast<Length>(lengths[network.problem.graph.find_arc(network.target[bundle], node)]));
  }
  return inward;
}

}  // namespace

Matching longest_matching(const Graph& graph, std::span<const Count> endpoints,
                          std::span<const Count> lengths, const FlowLimits& limits, Count most_exact_hosts) {
  const size_t hosts = graph.hosts();
  const bool is_exact = graph.hosts() <= most_exact_hosts;
  const size_t table_size = hosts * (is_exact ? hosts : 1);
  const FlowProblem problem = all_senders(graph);
  limits.lease(shared_flow_bytes(problem) + static_cast<Count>(table_size * sizeof(Length)) +
                   256 * Count{graph.nodes()},
               0);
  const FlowNetwork network(problem);
  const std::vector<Length> inward = inward_lengths(network, lengths);

  Matching matching{{}, static_cast<Count>(hosts * hosts) * kPairWork};
  const Count most_sweeps = (limits.work - matching.work) / network.sweep_work();
  std::vector<Length> table(table_size);
  const auto row_of = [&](Node host) { return std::span(table).subspan(is_exact ? host * hosts : 0, hosts); };
  Transport transport(endpoints);
  BatchDistances distances;
  for (const SourceBatch& batch : network.batches) {
    pulse(limits.tick);
    distances.start(network, batch);
    if (!distances.sweep(network, inward, most_sweeps)) return {};
    matching.work += distances.sweeps() * network.sweep_work() / std::ssize(network.batches);
    for (size_t lane = 0; lane < batch.sources.size(); ++lane) {
      const std::span<Length> row = row_of(batch.sources[lane]);
      for (size_t to = 0; to < hosts; ++to) row[to] = distances.rows()[to].of[lane];
      if (!is_exact) transport.send_greedily(batch.sources[lane], row);
    }
  }
  for (Node host = 0; host < hosts && is_exact; ++host) {
    pulse(limits.tick);
    while (transport.left_to_send(host) > 0 && matching.work < limits.work)
      matching.work += transport.augment(host, table) * graph.hosts() * kPairWork;
    transport.send_greedily(host, row_of(host));
  }
  matching.flows = transport.flows();
  return matching;
}

}  // namespace topofront
