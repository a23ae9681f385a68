#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "engine/partition.hpp"

namespace topofront {
namespace {

/// Nodes by gain, best first. Among equal gains the latest touched wins, which makes moves cluster.
class GainHeap {
 public:
  struct Entry {
    Count gain;
    Count stamp;
    Node node;
    bool operator<(const Entry& other) const {
      return gain != other.gain ? gain < other.gain : stamp < other.stamp;
    }
  };

  /// Heaps of different nodes can share `place`.
  explicit GainHeap(std::vector<Node>& place) : place_(&place) {}

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  [[nodiscard]] const Entry& top() const { return entries_[0]; }
  void clear() { entries_.clear(); }

  void push(const Entry& entry) {
    entries_.push_back(entry);
    settle(entries_.size() - 1, entry);
  }
  void update(const Entry& entry) { settle((*place_)[entry.node], entry); }
  void pop() {
    const Entry last = entries_.back();
    entries_.pop_back();
    if (!entries_.empty()) settle(0, last);
  }

 private:
  void settle(size_t at, const Entry& entry) {
    for (; at > 0 && entries_[(at - 1) / 2] < entry; at = (at - 1) / 2) put(at, entries_[(at - 1) / 2]);
    for (size_t child = 2 * at + 1; child < entries_.size(); at = child, child = 2 * at + 1) {
      if (child + 1 < entries_.size() && entries_[child] < entries_[child + 1]) ++child;
      if (!(entry < entries_[child])) break;
      put(at, entries_[child]);
    }
    put(at, entry);
  }
  void put(size_t at, const Entry& entry) {
    entries_[at] = entry;
    (*place_)[entry.node] = static_cast<Node>(at);
  }

  std::vector<Node>* place_;
  std::vector<Entry> entries_;
};

class Refiner {
  static constexpr size_t kOthers =
      2;  // the heap of nodes that host nothing; 0 and 1 are the hosts of each side

 public:
  Refiner(const CutProblem& problem, Sides side)
      : problem_(problem),
        graph_(problem.graph),
        weights_(problem.weights),
        side_(std::move(side)),
        gain_(graph_.nodes()),
        place_(graph_.nodes()),
        locked_(graph_.nodes()) {
    for (Node node = 0; node < graph_.nodes(); ++node) {
      Count all = 0;
      Count crossing = 0;
      for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        all += weight(arc);
        crossing += (side_[node] ^ side_[graph_.target(arc)]) * weight(arc);
      }
      gain_[node] = 2 * crossing - all;
      cut_ += side_[node] * crossing;
      excess_ += (side_[node] == 1 ? 1 : -1) * load(node);
    }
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
      if (balanced[host] != side_[host]) move(host, false);
    }
  }

  GainHeap& heap_of(Node node) { return heaps_[node < graph_.hosts() ? side_[node] : kOthers]; }

  /// Hosts may leave the lighter side only while the sides are balanced.
  GainHeap* best_heap() {
    GainHeap* best = nullptr;
    for (size_t i = 0; i < heaps_.size(); ++i) {
      const bool may_move = i == kOthers || is_balanced() || (i == 1) == (excess_ > 0);
      if (may_move && !heaps_[i].empty() && (best == nullptr || best->top() < heaps_[i].top()))
        best = &heaps_[i];
    }
    return best;
  }

  void move(Node node, bool updates_heaps) {
    cut_ -= gain_[node];
    gain_[node] = -gain_[node];
    side_[node] ^= 1U;
    excess_ += (side_[node] == 1 ? 2 : -2) * load(node);
    for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
      const Node other = graph_.target(arc);
      gain_[other] += side_[other] == side_[node] ? -2 * weight(arc) : 2 * weight(arc);
      if (updates_heaps && !locked_[other]) heap_of(other).update({gain_[other], ++clock_, other});
    }
  }

  /// Moves each node at most once, best gain first, and keeps the best balanced state on the way.
  bool pass() {
    pulse(problem_.tick);
    for (GainHeap& heap : heaps_) heap.clear();
    std::fill(locked_.begin(), locked_.end(), false);
    for (Node node = 0; node < graph_.nodes(); ++node) heap_of(node).push({gain_[node], ++clock_, node});
    const size_t patience = std::clamp<size_t>(graph_.nodes() / 8, 100, 2000);
    const Count start = is_balanced() ? cut_ : kUnbounded;
    Count best = start;
    size_t kept = 0;
    std::vector<Node> moves;
    for (GainHeap* heap = best_heap();
         heap != nullptr && (best == kUnbounded || moves.size() < kept + patience); heap = best_heap()) {
      const Node node = heap->top().node;
      heap->pop();
      locked_[node] = true;
      move(node, true);
      moves.push_back(node);
      if (is_balanced() && cut_ < best) {
        best = cut_;
        kept = moves.size();
      }
    }
    for (; moves.size() > kept; moves.pop_back()) move(moves.back(), false);
    return best < start;
  }

  const CutProblem& problem_;
  const Graph& graph_;
  std::span<const Count> weights_;
  Sides side_;
  std::vector<Count> gain_;  // by how much moving the node would lower the cut
  std::vector<Node> place_;
  std::vector<bool> locked_;
  std::array<GainHeap, 3> heaps_ = {GainHeap(place_), GainHeap(place_), GainHeap(place_)};
  Count excess_ = 0;  // the load of side 1, less that of side 0
  Count cut_ = 0;
  Count clock_ = 0;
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
