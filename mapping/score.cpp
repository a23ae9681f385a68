#include "mapping/score.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/flow/link_loads.hpp"
#include "engine/flow/router.hpp"

namespace topofront {
namespace {

/// The traffic between different nodes, by destination.
std::vector<Flow> node_flows(const Traffic& traffic, const Placement& placement) {
  std::vector<Flow> flows;
  for (const Flow& flow : traffic.flows) {
    if (placement[flow.from] != placement[flow.to])
      flows.push_back({placement[flow.from], placement[flow.to], flow.weight});
  }
  std::sort(flows.begin(), flows.end(),
            [](const Flow& a, const Flow& b) { return std::tie(a.to, a.from) < std::tie(b.to, b.from); });
  size_t kept = 0;
  for (const Flow& flow : flows) {
    if (kept > 0 && flows[kept - 1].to == flow.to && flows[kept - 1].from == flow.from) {
      flows[kept - 1].weight += flow.weight;
    } else {
      flows[kept++] = flow;
    }
  }
  flows.resize(kept);
  return flows;
}

/// Adds up loads as whole numbers, so that the order of the threads cannot matter.
class LoadSum {
 public:
  LoadSum(const Machine& machine, Wide total)
      : machine_(machine),
        scale_(std::exp2(60 - std::ceil(std::log2(static_cast<double>(total))))),
        threads_([&] {
          return PerThread{Router(machine.graph, machine.routing == Routing::ecmp),
                           std::vector<Count>(machine.graph.arcs())};
        }) {}

  /// Returns this thread's router, which knows the senders' distances.
  const Router& add(Node destination, std::span<const Router::Sender> senders) {
    pulse(machine_.tick);
    PerThread& own = threads_.local();
    for (const Router::Share& share : own.router.route(destination, senders))
      own.loads[share.arc] += std::llrint(share.amount * scale_);
    return own.router;
  }

  std::vector<double> loads() {
    std::vector<double> result(machine_.graph.arcs());
    for (Count arc = 0; arc < machine_.graph.arcs(); ++arc) {
      Count sum = 0;
      for (const PerThread& own : threads_) sum += own.loads[arc];
      result[arc] = static_cast<double>(sum) / scale_;
    }
    return result;
  }

 private:
  struct PerThread {
    Router router;
    std::vector<Count> loads;
  };

  const Machine& machine_;
  double scale_;
  tbb::enumerable_thread_specific<PerThread> threads_;
};

/// Returns each flow's hops.
std::vector<Count> route_directly(const std::vector<Flow>& flows, Node hosts, LoadSum& sum) {
  std::vector<Count> hops(flows.size());
  tbb::parallel_for(Node{0}, hosts, [&](Node host) {
    const auto [begin, end] = std::equal_range(flows.begin(), flows.end(), Flow{0, host, 0},
                                               [](const Flow& a, const Flow& b) { return a.to < b.to; });
    std::vector<Router::Sender> senders;
    for (auto flow = begin; flow != end; ++flow)
      senders.push_back({flow->from, static_cast<double>(flow->weight)});
    const Router& router = sum.add(host, senders);
    for (auto flow = begin; flow != end; ++flow) hops[flow - flows.begin()] = router.hops(flow->from);
  });
  return hops;
}

/// Returns each flow's hops, summed over all the hosts that it may go through.
std::vector<Count> route_by_detours(const std::vector<Flow>& flows, Node hosts, LoadSum& sum) {
  std::vector<double> sent(hosts);
  std::vector<double> received(hosts);
  for (const Flow& flow : flows) {
    sent[flow.from] += static_cast<double>(flow.weight);
    received[flow.to] += static_cast<double>(flow.weight);
  }
  std::vector<Count> to_all(hosts);
  tbb::parallel_for(Node{0}, hosts, [&](Node host) {
    std::vector<Router::Sender> senders;
    for (Node other = 0; other < hosts; ++other)
      senders.push_back({other, (sent[other] + received[host]) / hosts});
    const Router& router = sum.add(host, senders);
    for (Node other = 0; other < hosts; ++other) to_all[host] += router.hops(other);
  });
  std::vector<Count> hops;
  hops.reserve(flows.size());
  for (const Flow& flow : flows) hops.push_back(to_all[flow.from] + to_all[flow.to]);
  return hops;
}

}  // namespace

PlacementScore score_placement(const Traffic& traffic, const Machine& machine, const Placement& placement) {
  const Graph& graph = machine.graph;
  const std::vector<Flow> flows = node_flows(traffic, placement);
  const Wide total = traffic.total();
  const bool is_valiant = machine.routing == Routing::valiant;
  LoadSum sum(machine, total);
  const std::vector<Count> hops = (is_valiant ? route_by_detours : route_directly)(flows, graph.hosts(), sum);

  Rational weighted;
  Count longest = 0;
  for (size_t i = 0; i < flows.size(); ++i) {
    weighted = weighted + Rational(flows[i].weight) * hops[i];
    longest = std::max(longest, hops[i]);
  }
  const Count ways = is_valiant ? graph.hosts() : 1;
  PlacementScore score{weighted * traffic.unit / ways, weighted / total / ways, Rational(longest, ways), 0,
                       sum.loads()};
  const std::vector<Rational> most = busiest_of_each_class(graph, score.loads, machine.capacities.size());
  for (size_t i = 0; i < most.size(); ++i)
    score.congestion = std::max(score.congestion, most[i] * traffic.unit / machine.capacities[i]);
  for (double& load : score.loads) load *= traffic.unit.to_double();
  return score;
}

}  // namespace topofront
