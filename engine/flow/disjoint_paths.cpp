#include "engine/flow/disjoint_paths.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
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

void DisjointPaths::aim_at(Node target) { nearest_first_ = bfs_.run(target); }

std::vector<Node> DisjointPaths::other_hosts() const {
  std::vector<Node> hosts;
  std::ranges::copy_if(nearest_first_.subspan(1), std::back_inserter(hosts),
                       [&](Node node) { return node < graph_.hosts(); });
  for (Node host = 0; host < graph_.hosts(); ++host) {
    if (bfs_.distance(host) == kUnreached) hosts.push_back(host);
  }
  return hosts;
}

void DisjointPaths::forget_tries() {
  for (const size_t step : touched_) tried_[step] = 0;
  touched_.clear();
}

Count DisjointPaths::count_from(Node source) {
  for (const Count arc : taken_) is_taken_[arc] = false;
  taken_.clear();
  if (bfs_.distance(source) == kUnreached) return 0;
  const Count most = std::min(graph_.degree(source), graph_.degree(nearest_first_[0]));
  Count paths = 0;
  forget_tries();
  while (paths < most && take_path({source, false})) ++paths;
  while (paths < most && reroute(source)) ++paths;
  forget_tries();
  while (paths < most && take_path({source, true})) ++paths;
  return paths;
}

// Links are only ever taken away, so one that led nowhere need not be tried again, as in Dinic's method.
bool DisjointPaths::take_path(const Step& start) {
  trail_.assign(1, start);
  while (trail_.back().node != nearest_first_[0]) {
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
  for (const Step& step : trail_) flip(graph_.first_arc(step.node) + tried_[step.index()], step.node);
  return true;
}

// An augmenting path goes nearer over free links, and back over taken ones. A node is entered once, which its
// count of tries shows.
bool DisjointPaths::reroute(Node source) {
  forget_tries();
  trail_.assign(1, {source, false});
  while (!trail_.empty() && trail_.back().node != nearest_first_[0]) {
    const Step here = trail_.back();
    Node& tried = tried_[here.index()];
    if (tried == 0) touched_.push_back(here.index());
    if (tried == graph_.degree(here.node)) {
      trail_.pop_back();
      continue;
    }
    const Count arc = graph_.first_arc(here.node) + tried++;
    const Step next{graph_.target(arc), false};
    const Node wanted = is_taken_[arc] ? bfs_.distance(here.node) + 1 : bfs_.distance(here.node) - 1;
    if (bfs_.distance(next.node) == wanted && tried_[next.index()] == 0) trail_.push_back(next);
  }
  if (trail_.empty()) return false;
  trail_.pop_back();
  for (const Step& step : trail_) flip(graph_.first_arc(step.node) + tried_[step.index()] - 1, step.node);
  return true;
}

void DisjointPaths::flip(Count arc, Node from) {
  const Node to = graph_.target(arc);
  for (const Count one : {arc, graph_.find_arc(to, from) + arc - graph_.find_arc(from, to)}) {
    is_taken_[one].flip();
    taken_.push_back(one);
  }
}

PathSpread disjoint_paths(const Graph& graph, Count seed, Count memory, const Ticker& tick) {
  const Count hosts = graph.hosts();
  const std::vector<Count> targets = draw_different(Random(seed), std::min(hosts, kMostTargets), hosts);
  const Count each = std::min(hosts - 1, ceil_div(kDisjointSample, std::ssize(targets)));
  std::vector<Count> offsets(targets.size());
  std::iota(offsets.begin(), offsets.end(), 0);
  Random(seed, 1).shuffle(offsets);
  PathSpread spread{.is_estimate = true};
  std::mutex mutex;
  const Count bytes =
      graph.nodes() * DisjointPaths::kBytesPerNode + graph.arcs() * DisjointPaths::kBytesPerArc;
  run_workers({std::ssize(targets), bytes, memory, "finding disjoint paths", tick},
              [&](Tasks& tasks, Count /*memory*/) {
                DisjointPaths finder(graph);
                while (const std::optional<Count> i = tasks.next()) {
                  finder.aim_at(static_cast<Node>(targets[*i]));
                  const std::vector<Node> others = finder.other_hosts();
                  // Evenly spaced by distance, on which the counts mostly depend. Each target has an offset
                  // of its own.
                  const Count offset = (2 * offsets[*i] + 1) * (hosts - 1) / (2 * std::ssize(targets));
                  std::vector<Count> counts;
                  for (Count k = 0; k < each; ++k)
                    counts.push_back(finder.count_from(others[(k * (hosts - 1) + offset) / each]));
                  const std::lock_guard lock(mutex);
                  for (const Count count : counts) ++spread.pairs[count];
                }
              });
  for (const auto& [count, pairs] : spread.pairs) spread.mean = spread.mean + count * pairs;
  spread.mean = spread.mean / (each * std::ssize(targets));
  return spread;
}

}  // namespace topofront
