#include "mapping/constructions.hpp"

#include <numeric>
#include <queue>

#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

/// Ranks by how strongly they are drawn; ties go to whichever was drawn first, which grows round patches.
class Attraction {
 public:
  explicit Attraction(Node ranks) : pull_(ranks) {}

  void reset() { queue_ = {}; }
  void set(Node rank, float pull) { queue_.emplace(pull_[rank] = pull, --clock_, rank); }
  void add(Node rank, float pull) { set(rank, pull_[rank] + pull); }

  /// The most drawn rank that `is_open` accepts. There must be one.
  template <typename IsOpen>
  Node take(IsOpen is_open) {
    for (;; queue_.pop()) {
      const auto [pull, stamp, rank] = queue_.top();
      if (pull == pull_[rank] && is_open(rank)) return rank;
    }
  }

 private:
  std::vector<float> pull_;
  std::priority_queue<std::tuple<float, Count, Node>> queue_;
  Count clock_ = 0;
};

class GreedyPlacer {
 public:
  GreedyPlacer(const Partners& partners, const Machine& machine, const Hops& hops)
      : partners_(partners),
        machine_(machine),
        hops_(hops),
        placement_(partners.ranks(), kUnreached),
        filled_(machine.graph.hosts()),
        seen_(machine.graph.nodes(), kUnreached) {}

  Placement run() {
    Attraction attraction(partners_.ranks());
    for (Node rank = 0; rank < partners_.ranks(); ++rank) attraction.set(rank, 0);
    for (Node placed = 0; placed < partners_.ranks(); ++placed) {
      const Node rank = attraction.take([&](Node open) { return placement_[open] == kUnreached; });
      ++filled_[placement_[rank] = best_host(rank)];
      for (const auto& partner : partners_.of(rank)) {
        if (placement_[partner.rank] == kUnreached) attraction.add(partner.rank, partner.weight);
      }
    }
    return placement_;
  }

 private:
  [[nodiscard]] bool has_room(Node node) const {
    return node < filled_.size() && filled_[node] < machine_.slots(node);
  }

  Node best_host(Node rank) {
    constexpr size_t kMostVisited = 500;
    constexpr int kMostTried = 16;
    while (!has_room(first_free_)) ++first_free_;
    std::vector<Partners::Partner> placed;
    for (const auto& partner : partners_.of(rank)) {
      if (placement_[partner.rank] != kUnreached && placed.size() < 64) placed.push_back(partner);
    }
    if (placed.empty()) return first_free_;
    const auto cost_at = [&](Node host) {
      float cost = 0;
      for (const auto& partner : placed)
        cost += partner.weight * hops_between(hops_, host, placement_[partner.rank]);
      return std::pair(cost, host);
    };
    auto best = cost_at(first_free_);
    std::vector<Node> queue = {placement_[placed[0].rank]};
    seen_[queue[0]] = rank;
    int tried = 0;
    for (size_t head = 0; head < queue.size() && tried < kMostTried; ++head) {
      if (has_room(queue[head])) {
        best = std::min(best, cost_at(queue[head]));
        ++tried;
      }
      for (const Node next :
           queue.size() < kMostVisited ? machine_.graph.neighbours(queue[head]) : std::span<const Node>()) {
        if (std::exchange(seen_[next], rank) != rank) queue.push_back(next);
      }
    }
    return best.second;
  }

  const Partners& partners_;
  const Machine& machine_;
  const Hops& hops_;
  Placement placement_;
  std::vector<Count> filled_;
  std::vector<Node> seen_;
  Node first_free_ = 0;
};

/// While a rank is unplaced, its entry in the placement is a host in the middle of its region. Partners
/// outside a region thus draw its ranks to the half that is nearer to them.
class Bisector {
 public:
  Bisector(const Partners& partners, const Machine& machine, const Hops& hops)
      : partners_(partners),
        machine_(machine),
        hops_(hops),
        placement_(partners.ranks()),
        region_(partners.ranks()),
        attraction_(partners.ranks()) {}

  Placement run() {
    std::vector<Node> ranks(partners_.ranks());
    std::vector<Node> hosts(machine_.graph.hosts());
    std::iota(ranks.begin(), ranks.end(), 0);
    std::iota(hosts.begin(), hosts.end(), 0);
    split(ranks, hosts);
    return placement_;
  }

 private:
  [[nodiscard]] Node farthest(std::span<const Node> hosts, Node from) const {
    return *std::max_element(hosts.begin(), hosts.end(), [&](Node a, Node b) {
      return hops_between(hops_, from, a) < hops_between(hops_, from, b);
    });
  }

  void split(std::span<Node> ranks, std::span<Node> hosts) {
    if (ranks.empty()) return;
    for (const Node rank : ranks) placement_[rank] = hosts[hosts.size() / 2];
    if (hosts.size() == 1) return;
    // Where distances are too short to tell ends apart, the family's numbering keeps groups together.
    const Node one = farthest(hosts, hosts[0]);
    const Node other = farthest(hosts, one);
    if (hops_between(hops_, one, other) > 4) {
      const auto lean = [&](Node host) {
        return hops_between(hops_, one, host) - hops_between(hops_, other, host);
      };
      std::stable_sort(hosts.begin(), hosts.end(), [&](Node a, Node b) { return lean(a) < lean(b); });
    }
    const std::span<Node> near = hosts.first(hosts.size() / 2);
    const std::span<Node> far = hosts.subspan(near.size());
    Count room = 0;
    for (const Node host : near) room += machine_.slots(host);
    const size_t taken = std::min<size_t>(room, ranks.size());
    grow(ranks, taken, near[near.size() / 2], far[far.size() / 2]);
    for (size_t i = 0; i < ranks.size(); ++i)
      placement_[ranks[i]] = i < taken ? near[near.size() / 2] : far[far.size() / 2];
    split(ranks.first(taken), near);
    split(ranks.subspan(taken), far);
  }

  /// Puts first the `taken` ranks that gain most by going to the near half, one after another.
  void grow(std::span<Node> ranks, size_t taken, Node near, Node far) {
    const Count open = ++regions_;
    for (const Node rank : ranks) region_[rank] = open;
    attraction_.reset();
    for (const Node rank : ranks) {
      float gain = 0;
      for (const auto& [partner, weight, sent] : partners_.of(rank)) {
        gain += weight * (region_[partner] == open
                              ? -1
                              : std::clamp(hops_between(hops_, far, placement_[partner]) -
                                               hops_between(hops_, near, placement_[partner]),
                                           -1.0F, 1.0F));
      }
      attraction_.set(rank, gain);
    }
    for (size_t i = 0; i < taken; ++i) {
      const Node rank = attraction_.take([&](Node candidate) { return region_[candidate] == open; });
      region_[rank] = 0;
      for (const auto& partner : partners_.of(rank)) {
        if (region_[partner.rank] == open) attraction_.add(partner.rank, 2 * partner.weight);
      }
    }
    std::stable_partition(ranks.begin(), ranks.end(), [&](Node rank) { return region_[rank] != open; });
  }

  const Partners& partners_;
  const Machine& machine_;
  const Hops& hops_;
  Placement placement_;
  std::vector<Count> region_;
  Count regions_ = 0;
  Attraction attraction_;
};

std::vector<Node> reverse_cuthill_mckee(const Graph& graph) {
  std::vector<Node> order;
  std::vector<bool> listed(graph.nodes());
  Bfs bfs(graph);
  for (Node start = 0; start < graph.nodes(); ++start) {
    if (listed[start]) continue;
    order.push_back(bfs.run(start).back());  // a node on the rim of this component
    listed[order.back()] = true;
    for (size_t head = order.size() - 1; head < order.size(); ++head) {
      const auto known = std::ssize(order);
      for (const Node next : graph.neighbours(order[head])) {
        if (!listed[next]) order.push_back(next);
        listed[next] = true;
      }
      std::stable_sort(order.begin() + known, order.end(),
                       [&](Node a, Node b) { return graph.degree(a) < graph.degree(b); });
    }
  }
  std::reverse(order.begin(), order.end());
  return order;
}

}  // namespace

Placement greedy_placement(const Partners& partners, const Machine& machine, const Hops& hops) {
  return GreedyPlacer(partners, machine, hops).run();
}

Placement bisection_placement(const Partners& partners, const Machine& machine, const Hops& hops) {
  return Bisector(partners, machine, hops).run();
}

Placement cuthill_mckee_placement(const Partners& partners, const Machine& machine) {
  std::vector<Node> hosts = reverse_cuthill_mckee(machine.graph);
  std::erase_if(hosts, [&](Node node) { return node >= machine.graph.hosts(); });
  return fill_in_order(machine, reverse_cuthill_mckee(partners.graph(0)), hosts);
}

}  // namespace topofront
