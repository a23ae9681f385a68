#include "engine/flow/routed_traffic.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "engine/flow/long_counts.hpp"
#include "engine/flow/router.hpp"

namespace topofront {
namespace {

/// Adds up loads as whole numbers, so that the order of the threads cannot matter.
class LoadSum {
 public:
  LoadSum(const Graph& graph, Routing routing, Wide total, const Ticker& tick)
      : graph_(graph),
        tick_(tick),
        scale_(std::exp2(60 - std::ceil(std::log2(static_cast<double>(total))))),
        threads_([&graph, routing] {
          return PerThread{Router(graph, routing == Routing::ecmp), std::vector<Count>(graph.arcs())};
        }) {}

  /// Returns this thread's router, which knows the senders' distances.
  const Router& add(Node destination, std::span<const Router::Sender> senders) {
    pulse(tick_);
    PerThread& own = threads_.local();
    const auto shares = own.router.route(destination, senders);
    if (own.router.has_overflowed()) refuse_path_count();
    for (const Router::Share& share : shares) own.loads[share.arc] += std::llrint(share.amount * scale_);
    return own.router;
  }

  std::vector<double> loads() {
    std::vector<double> result(graph_.arcs());
    for (Count arc = 0; arc < graph_.arcs(); ++arc) {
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

  const Graph& graph_;
  const Ticker& tick_;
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

RoutedTraffic route_traffic(const Graph& graph, const std::vector<Flow>& flows, Wide total, Routing routing,
                            const Ticker& tick) {
  const bool is_valiant = routing == Routing::valiant;
  LoadSum sum(graph, routing, total, tick);
  std::vector<Count> hops = (is_valiant ? route_by_detours : route_directly)(flows, graph.hosts(), sum);
  return {sum.loads(), std::move(hops), is_valiant ? Count{graph.hosts()} : 1};
}

}  // namespace topofront
