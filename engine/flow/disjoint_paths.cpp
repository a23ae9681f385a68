#include "engine/flow/disjoint_paths.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "engine/base/random.hpp"
#include "engine/base/workers.hpp"

namespace topofront {
namespace {

/// Each takes a search of the whole graph.
constexpr Count kMostTargets = 128;

/// So many different numbers below `bound`, by Floyd's method.
std::vector<Count> draw_different(Random random, Count wanted, Count bound) {
  std::set<Count> drawn;
  for (Count top = bound - wanted; top < bound; ++top) {
    if (!drawn.insert(random.below(top + 1)).second) drawn.insert(top);
  }
  return {drawn.begin(), drawn.end()};
}

}  // namespace

DisjointPaths::DisjointPaths(const Graph& graph)
    : graph_(graph), bfs_(graph), tried_(size_t{2} * graph.nodes()), is_taken_(graph.arcs()) {}

void DisjointPaths::aim_at(Node target) {
  target_ = target;
  bfs_.run(target);
}

Count DisjointPaths::count_from(Node source) {
  for (const size_t step : touched_) tried_[step] = 0;
  for (const Count arc : taken_) is_taken_[arc] = false;
  touched_.clear();
  taken_.clear();
  arcs_.clear();
  if (bfs_.distance(source) == kUnreached) return 0;
  const Count most = std::min(graph_.degree(source), graph_.degree(target_));
  Count paths = 0;
  for (const bool has_slack : {false, true}) {
    while (paths < most && take_path({source, has_slack})) ++paths;
  }
  return paths;
}

// Links are only ever taken away, so one that led nowhere need not be tried again, as in Dinic's method.
bool DisjointPaths::take_path(const Step& start) {
  trail_.assign(1, start);
  while (trail_.back().node != target_) {
    const Step here = trail_.back();
    Node& tried = tried_[here.index()];
    if (tried == 0) touched_.push_back(here.index());
    const std::span<const Node> row = graph_.neighbours(here.node);
    const Count first = graph_.first_arc(here.node);
    const Node own = bfs_.distance(here.node);
    const Node too_far = own + (here.has_slack ? 1 : 0);
    Node i = tried;
    while (i < row.size() && (bfs_.distance(row[i]) >= too_far || is_taken_[first + i])) ++i;
    tried = i;
    if (i < row.size()) {
      trail_.push_back({row[i], here.has_slack && bfs_.distance(row[i]) < own});
      continue;
    }
    trail_.pop_back();
    if (trail_.empty()) return false;
    ++tried_[trail_.back().index()];
  }
  trail_.pop_back();
  for (const Step& step : trail_) take(graph_.first_arc(step.node) + tried_[step.index()], step.node);
  return true;
}

void DisjointPaths::take(Count arc, Node from) {
  arcs_.push_back(arc);
  is_taken_[taken_.emplace_back(arc)] = true;
  const Node to = graph_.target(arc);
  if (bfs_.distance(to) < bfs_.distance(from)) return;
  is_taken_[taken_.emplace_back(graph_.find_arc(to, from) + arc - graph_.find_arc(from, to))] = true;
}

PathSpread disjoint_paths(const Graph& graph, Count seed, Count memory, const Ticker& tick) {
  const Count hosts = graph.hosts();
  const std::vector<Count> targets = draw_different(Random(seed), std::min(hosts, kMostTargets), hosts);
  const Count each = std::min(hosts - 1, ceil_div(kDisjointSample, std::ssize(targets)));
  PathSpread spread{.is_estimate = true};
  std::mutex mutex;
  const Count bytes =
      graph.nodes() * DisjointPaths::kBytesPerNode + graph.arcs() * DisjointPaths::kBytesPerArc;
  run_workers({std::ssize(targets), bytes, memory, "finding disjoint paths", tick},
              [&](Tasks& tasks, Count /*memory*/) {
                DisjointPaths finder(graph);
                while (const std::optional<Count> i = tasks.next()) {
                  const Count target = targets[*i];
                  finder.aim_at(static_cast<Node>(target));
                  std::vector<Count> counts = draw_different(Random(seed, target + 1), each, hosts - 1);
                  for (Count& other : counts)
                    other = finder.count_from(static_cast<Node>(other + (other < target ? 0 : 1)));
                  const std::lock_guard lock(mutex);
                  for (const Count count : counts) ++spread.pairs[count];
                }
              });
  for (const auto& [count, pairs] : spread.pairs) spread.mean = spread.mean + count * pairs;
  spread.mean = spread.mean / (each * std::ssize(targets));
  return spread;
}

}  // namespace topofront
