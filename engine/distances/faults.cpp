#include "engine/distances/faults.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/base/disjoint_sets.hpp"
#include "engine/base/random.hpp"
#include "engine/base/workers.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/edges.hpp"

namespace topofront {
namespace {

/// Tells each trial its share of the memory. One trial's bytes are left for what they share.
void each_trial(Count trials, Count bytes_each, Count memory,
                const std::function<void(Count trial, Count memory)>& run) {
  run_workers({trials, bytes_each, memory, "a trial of failures", {}, bytes_each},
              [&](Tasks& tasks, Count own) {
                while (const std::optional<Count> trial = tasks.next()) run(*trial, own);
              });
}

/// Runs the failures backwards: adds links in random order until the hosts are joined. A set is named
/// by its lowest node, so it holds a host exactly if its name is one.
Count spare_links(const Graph& graph, std::vector<Edge> edges, Random random) {
  DisjointSets<Node> parts(graph.nodes());
  Count apart = graph.hosts();
  for (Count left = std::ssize(edges); left > 0;) {
    // Drawing some way ahead keeps the fetches clear of the branches below.
    const Count undrawn = std::max<Count>(0, left - 256);
    for (Count i = left; i > undrawn; --i) std::swap(edges[random.below(i)], edges[i - 1]);
    while (left > undrawn) {
      const auto [u, v] = edges[--left];
      const Node a = parts.find(u);
      const Node b = parts.find(v);
      if (a != b && parts.join(a, b) && std::max(a, b) < graph.hosts() && --apart == 1) return left;
    }
  }
  return 0;
}

}  // namespace

std::optional<Rational> resilience(const Graph& graph, Count seed, Count memory, const Ticker& tick) {
  if (graph.hosts() < 2) return {};
  if (graph.arcs() == 0) return 0;
  const std::vector<Edge> edges = edges_of(graph);
  std::vector<Count> spare(kResilienceTrials);
  each_trial(kResilienceTrials, 4 * (graph.arcs() + graph.nodes()), memory,
             [&](Count trial, Count /*memory*/) {
               if (tick) tick(trial, kResilienceTrials);
               spare[trial] = spare_links(graph, edges, Random(seed, trial));
             });
  std::sort(spare.begin(), spare.end());
  return Rational(spare[kResilienceTrials / 2], std::ssize(edges));
}

Count FaultTrial::bytes_for(const Graph& graph) {
  return 2 * Graph::bytes_for(graph.nodes(), graph.arcs() / 2) + 32 * Count{graph.nodes()};
}

FaultTrial::FaultTrial(const Graph& graph, const FaultPlan& plan, Count trial)
    : graph_(graph),
      fails_nodes_(plan.fails_nodes),
      order_(plan.fails_nodes ? graph.nodes() : graph.arcs() / 2) {
  std::iota(order_.begin(), order_.end(), 0);
  Random(plan.seed, trial).shuffle(order_);
}

Remains FaultTrial::after(Count failed) const {
  std::vector<bool> is_down(order_.size());
  for (const Count part : std::span(order_).first(failed)) is_down[part] = true;
  std::vector<Node> nodes;
  std::vector<Node> number(graph_.nodes(), kUnreached);
  for (Node node = 0; node < graph_.nodes(); ++node) {
    if (fails_nodes_ && is_down[node]) continue;
    number[node] = static_cast<Node>(nodes.size());
    nodes.push_back(node);
  }
  std::vector<Edge> edges;
  std::vector<std::uint8_t> classes;
  size_t link = 0;
  for (Node node = 0; node < graph_.nodes(); ++node) {
    for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
      const Node other = graph_.target(arc);
      if (other < node || (fails_nodes_ ? is_down[node] || is_down[other] : is_down[link++])) continue;
      edges.emplace_back(number[node], number[other]);
      classes.push_back(static_cast<std::uint8_t>(graph_.link_class(arc)));
    }
  }
  const Count hosts = std::ranges::lower_bound(nodes, graph_.hosts()) - nodes.begin();
  return {Graph(std::ssize(nodes), edges, hosts, classes), nodes};
}

std::vector<FaultStep> fault_curve(const Graph& graph, const FaultPlan& plan, Count memory,
                                   const Ticker& tick) {
  std::vector<FaultStep> steps;
  for (const Rational& share : plan.shares)
    steps.push_back(
        {share, (share * (plan.fails_nodes ? graph.nodes() : graph.arcs() / 2) + Rational(1, 2)).floor()});
  std::vector<std::optional<Paths>> results(plan.trials * steps.size());
  std::atomic<Count> done = 0;
  const Count bytes_each = FaultTrial::bytes_for(graph);
  each_trial(plan.trials, bytes_each, memory, [&](Count trial, Count own_memory) {
    const FaultTrial failures(graph, plan, trial);
    for (size_t i = 0; i < steps.size(); ++i) {
      const Graph left = failures.after(steps[i].failed).graph;
      if (left.hosts() > 1 && joins_hosts(left)) {
        results[trial * steps.size() + i] = summarize_paths(
            distance_histogram(left, source_orbits(left, {}), own_memory - bytes_each), left.hosts());
      }
      if (tick) tick(++done, std::ssize(results));
    }
  });
  for (size_t i = 0; i < results.size(); ++i) {
    if (!results[i]) continue;
    steps[i % steps.size()].connected.push_back(*results[i]);
    steps[i % steps.size()].trials.push_back(static_cast<Count>(i / steps.size()));
  }
  return steps;
}

}  // namespace topofront
