#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "engine/cuts/partition.hpp"

namespace topofront {
namespace {

/// Nodes by gain, best first. Among equal gains the latest touched wins, which makes moves cluster. A node
/// whose gain changes is pushed again, and its old entry is skipped when it comes up.
class GainQueue {
 public:
  struct Entry {
    Count gain;
    std::uint32_t stamp;
    Node node;
    bool operator<(const Entry& other) const {
      return gain != other.gain ? gain < other.gain : stamp < other.stamp;
    }
  };

  /// No gain is further than `most` from 0.
  void allow(Count most) {
    most_ = most;
    while (2 * most >> shift_ >= kMostBuckets) ++shift_;
    buckets_.resize((2 * most >> shift_) + 1);
  }

  void clear() {
    for (std::vector<Entry>& bucket : buckets_) bucket.clear();
    top_ = 0;
  }

  void push(const Entry& entry) {
    const auto place = static_cast<size_t>((entry.gain + most_) >> shift_);
    buckets_[place].push_back(entry);
    if (shift_ > 0) std::push_heap(buckets_[place].begin(), buckets_[place].end());
    top_ = std::max(top_, place);
  }

  /// The best entry that is current, which stays until it is not; null if there is none.
  template <typename IsCurrent>
  const Entry* best(const IsCurrent& is_current) {
    for (;; --top_) {
      for (std::vector<Entry>& bucket = buckets_[top_]; !bucket.empty(); bucket.pop_back()) {
        const Entry& first = shift_ > 0 ? bucket.front() : bucket.back();
        if (is_current(first)) return &first;
        if (shift_ > 0) std::pop_heap(bucket.begin(), bucket.end());
      }
      if (top_ == 0) return nullptr;
    }
  }

 private:
  static constexpr Count kMostBuckets = 4096;

  std::vector<std::vector<Entry>> buckets_;  // stacks if each has one gain, and otherwise heaps
  Count most_ = 0;
  int shift_ = 0;
  size_t top_ = 0;
};

class Refiner {
  /// Queues 0 and 1 have the hosts of each side, and this one the nodes that host nothing.
  static constexpr std::uint32_t kOthers = 2;
  static constexpr std::uint32_t kLocked = 3;

 public:
  Refiner(const CutProblem& problem, Sides side)
      : problem_(problem),
        graph_(problem.graph),
        weights_(problem.weights),
        side_(std::move(side)),
        gain_(graph_.nodes()),
        stamp_(graph_.nodes()),
        queue_(graph_.nodes()) {
    Count most = 0;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      Count all = 0;
      Count crossing = 0;
      for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        all += weight(arc);
        crossing += (side_[node] ^ side_[graph_.target(arc)]) * weight(arc);
      }
      most = std::max(most, all);
      gain_[node] = 2 * crossing - all;
      cut_ += side_[node] * crossing;
      excess_ += (side_[node] == 1 ? 1 : -1) * load(node);
    }
    for (GainQueue& queue : queues_) queue.allow(most);
  }

  Partition run(Count passes) {
    if (!problem_.endpoints.empty() && !is_balanced()) balance_unequal_hosts();
    bool gains = true;
    for (; gains && passes > 0; --passes) gains = pass();
    return {std::move(side_), cut_, !gains};
  }

 private:
  [[nodiscard]] Count weight(Count arc) const { return weights_[graph_.link_class(arc)]; }
  [[nodiscard]] Count load(Node node) const {
    if (node >= graph_.hosts()) return 0;
    return problem_.endpoints.empty() ? 1 : problem_.endpoints[node];
  }
  [[nodiscard]] bool is_balanced() const { return std::abs(excess_) <= problem_.slack; }

  /// A pass would only hit the balance by chance.
  void balance_unequal_hosts() {
    std::vector<Node> order(graph_.hosts());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](Node a, Node b) { return gain_[a] > gain_[b]; });
    Sides balanced = side_;
    even_out(problem_.endpoints, order, balanced);
    for (const Node host : order) {
      if (balanced[host] != side_[host]) move<false>(host);
    }
  }

  void enqueue(Node node) {
    if (queue_[node] != kLocked) queues_[queue_[node]].push({gain_[node], stamp_[node] = ++clock_, node});
  }

  /// Hosts may leave the lighter side only while the sides are balanced.
  const GainQueue::Entry* best_move() {
    const GainQueue::Entry* best = nullptr;
    for (size_t i = 0; i < queues_.size(); ++i) {
      if (i != kOthers && !is_balanced() && (i == 1) != (excess_ > 0)) continue;
      const auto* top =
          queues_[i].best([&](const GainQueue::Entry& entry) { return entry.stamp == stamp_[entry.node]; });
      if (top != nullptr && (best == nullptr || *best < *top)) best = top;
    }
    return best;
  }

  template <bool kEnqueues>
  void move(Node node) {
    cut_ -= gain_[node];
    gain_[node] = -gain_[node];
    const int side = side_[node] ^= 1U;
    excess_ += (side == 1 ? 2 : -2) * load(node);
    for (Count arc = graph_.first_arc(node), end = graph_.first_arc(node + 1); arc < end; ++arc) {
      const Node other = graph_.target(arc);
      gain_[other] += (4 * (side_[other] ^ side) - 2) * weight(arc);
      if constexpr (kEnqueues) enqueue(other);
    }
  }

  /// Moves each node at most once, best gain first, and keeps the best balanced state on the way.
  bool pass() {
    pulse(problem_.tick);
    for (GainQueue& queue : queues_) queue.clear();
    clock_ = 0;
    for (Node node = 0; node < graph_.nodes(); ++node) {
      queue_[node] = node < graph_.hosts() ? side_[node] : kOthers;
      enqueue(node);
    }
    const size_t patience = std::clamp<size_t>(graph_.nodes() / 8, 100, 2000);
    const Count start = is_balanced() ? cut_ : kUnbounded;
    Count best = start;
    size_t kept = 0;
    std::vector<Node> moves;
    for (const GainQueue::Entry* next = best_move();
         next != nullptr && (best == kUnbounded || moves.size() < kept + patience); next = best_move()) {
      const Node node = next->node;
      queue_[node] = kLocked;
      stamp_[node] = 0;
      move<true>(node);
      moves.push_back(node);
      if (is_balanced() && cut_ < best) {
        best = cut_;
        kept = moves.size();
      }
    }
    for (; moves.size() > kept; moves.pop_back()) move<false>(moves.back());
    return best < start;
  }

  const CutProblem& problem_;
  const Graph& graph_;
  std::span<const Count> weights_;
  Sides side_;
  std::vector<Count> gain_;  // by how much moving the node would lower the cut
  std::vector<std::uint32_t> stamp_;
  std::vector<std::uint32_t> queue_;  // that each node is in
  std::array<GainQueue, 3> queues_;
  Count excess_ = 0;  // the load of side 1, less that of side 0
  Count cut_ = 0;
  std::uint32_t clock_ = 0;  // within a pass, which pushes once for each node and arc at most
};

}  // namespace

Count cut_weight(const Graph& graph, std::span<const Count> weights, const Sides& side) {
  Count total = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (Count arc = graph.first_arc(node); arc < graph.first_arc(node + 1) && side[node] == 0; ++arc) {
      total += side[graph.target(arc)] * weights[graph.link_class(arc)];
    }
  }
  return total;
}

Partition refine_partition(const CutProblem& problem, Sides side, Count most_passes) {
  return Refiner(problem, std::move(side)).run(most_passes);
}

}  // namespace topofront
