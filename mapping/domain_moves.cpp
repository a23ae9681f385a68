#include "mapping/domain_moves.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "mapping/moves.hpp"

namespace topofront {
namespace {

constexpr Count kMostAligned = 256;
constexpr int kDomainCoolingSteps = 40;

/// All ranks, so that each run of `size` is a cluster. It grows by the rank that talks most to it, and the
/// next starts with the one that it would have taken.
std::vector<Node> cluster_order(const Partners& partners, Count size) {
  std::vector<Node> order;
  std::vector<float> pull(partners.ranks());
  std::vector<bool> is_taken(partners.ranks());
  std::priority_queue<std::pair<float, Count>> waiting;  // by the negated rank, so that the lowest wins a tie
  for (Node lowest = 0; order.size() < partners.ranks();) {
    while (!waiting.empty() && is_taken[-waiting.top().second]) waiting.pop();
    while (is_taken[lowest]) ++lowest;
    const Node rank = waiting.empty() ? lowest : static_cast<Node>(-waiting.top().second);
    for (; std::ssize(order) % size == 0 && !waiting.empty(); waiting.pop()) pull[-waiting.top().second] = 0;
    is_taken[rank] = true;
    order.push_back(rank);
    for (const Partners::Partner& partner : partners.of(rank)) {
      if (!is_taken[partner.rank])
        waiting.emplace(pull[partner.rank] += partner.weight, -Count{partner.rank});
    }
  }
  return order;
}

/// Gives each rank in turn the free endpoint that is nearest to its partners so far. Where a domain lies on
/// several hosts, that lines partners up on one of them.
void seat_domain(const DomainCosts& costs, std::span<const Node> ranks, Count first,
                 std::vector<Count>& berths) {
  std::vector<Count> free(std::min(costs.domain, costs.slots() - first));
  std::iota(free.rbegin(), free.rend(), first);
  for (const Node rank : ranks) {
    const auto cost_at = [&](Count endpoint) {
      float cost = 0;
      for (const Partners::Partner& partner : costs.partners.of(rank))
        cost += berths[partner.rank] < 0 ? 0 : partner.weight * costs.between(endpoint, berths[partner.rank]);
      return cost;
    };
    const auto best = costs.domain > kMostAligned
                          ? free.rbegin()
                          : std::ranges::min_element(free.rbegin(), free.rend(), {}, cost_at);
    berths[rank] = *best;
    free.erase(std::next(best).base());
  }
}

class BerthAnnealer {
 public:
  BerthAnnealer(const DomainCosts& costs, std::vector<Count> start, Random& random)
      : costs_(costs),
        berths_(std::move(start)),
        rank_at_(costs.slots(), kUnreached),
        first_at_(costs.graph.hosts() + size_t{1}),
        by_host_(costs.slots()),
        random_(random) {
    for (Node rank = 0; rank < berths_.size(); ++rank) rank_at_[berths_[rank]] = rank;
    for (const Node host : costs.hosts) ++first_at_[host + 1];
    std::partial_sum(first_at_.begin(), first_at_.end(), first_at_.begin());
    std::iota(by_host_.begin(), by_host_.end(), 0);
    std::ranges::stable_sort(by_host_, {}, [&](Count endpoint) { return costs.hosts[endpoint]; });
  }

  std::vector<Count> run(Count work, const Ticker& tick) {
    std::vector<Count> best = berths_;
    double excess = 0;  // over the best
    double temperature = first_temperature();
    for (int step = 0; step < kDomainCoolingSteps; ++step, temperature *= 0.9) {
      pulse(tick);
      if (step == kDomainCoolingSteps - 2) temperature = 0;
      for (const Count end = work_ + work / kDomainCoolingSteps; work_ < end;) {
        const Swap move = propose();
        const double change = apply(move);
        if (change > 0 && change > temperature * exponential(random_)) {
          exchange(move);
        } else {
          excess += change;
        }
      }
      if (excess < 0) best = berths_;
      excess = std::max(excess, 0.0);
    }
    return best;
  }

 private:
  /// Of so many endpoints from each of two.
  struct Swap {
    Count first;
    Count second;
    Count size;
  };

  /// An endpoint at that host, or at one that is near it.
  Count endpoint_near(Node host) {
    const Graph& graph = costs_.graph;
    Node to = host;
    for (int climbs = random_.below(3) == 0 ? 0 : 20;
         climbs < 20 && (climbs == 0 || to >= graph.hosts()) && graph.degree(to) > 0; ++climbs)
      to = graph.neighbours(to)[random_.below(graph.degree(to))];
    if (to >= graph.hosts() || first_at_[to] == first_at_[to + 1]) to = host;
    return by_host_[first_at_[to] + random_.below(first_at_[to + 1] - first_at_[to])];
  }

  /// Aims a rank, or its domain, at the domain or the host of a partner.
  Swap propose() {
    work_ += 10;
    const auto rank = static_cast<Node>(random_.below(std::ssize(berths_)));
    const auto row = costs_.partners.of(rank);
    const Count from = berths_[rank];
    const Count aim = row.empty() ? from : berths_[row[random_.below(std::ssize(row))].rank];
    const Count domain = costs_.domain;
    const auto within = [&](Count endpoint) {
      return std::min(endpoint - endpoint % domain + random_.below(domain), costs_.slots() - 1);
    };
    const Count kind = random_.below(3);
    if (kind == 0) return {from, within(random_.below(2) == 0 ? from : aim), 1};
    const Count to = endpoint_near(costs_.hosts[aim]);
    const bool is_whole = std::max(from, to) / domain < costs_.slots() / domain;
    // Domains move as seldom as they cost more.
    if (kind == 1 || !is_whole || random_.below(domain) > 1) return {from, to, 1};
    return {from - from % domain, to - to % domain, domain};
  }

  void exchange(const Swap& move) {
    for (Count i = 0; i < move.size; ++i) {
      std::swap(rank_at_[move.first + i], rank_at_[move.second + i]);
      for (const Count endpoint : {move.first + i, move.second + i}) {
        if (rank_at_[endpoint] != kUnreached) berths_[rank_at_[endpoint]] = endpoint;
      }
    }
  }

  /// Of the pairs that have a rank among the endpoints of the move, each once.
  double cost_of(const Swap& move) {
    const auto is_moved = [&](Count endpoint) {
      return (endpoint >= move.first && endpoint < move.first + move.size) ||
             (endpoint >= move.second && endpoint < move.second + move.size);
    };
    double cost = 0;
    for (Count i = 0; i < 2 * move.size; ++i) {
      const Count endpoint = i < move.size ? move.first + i : move.second + i - move.size;
      if (rank_at_[endpoint] == kUnreached) continue;
      for (const Partners::Partner& partner : costs_.partners.of(rank_at_[endpoint])) {
        const Count other = berths_[partner.rank];
        cost += (is_moved(other) ? 0.5 : 1.0) * partner.weight * costs_.between(endpoint, other);
        work_ += 4;
      }
    }
    return cost;
  }

  /// Returns the change in cost.
  double apply(const Swap& move) {
    if (move.first == move.second) return 0;
    const double before = cost_of(move);
    exchange(move);
    return cost_of(move) - before;
  }

  /// One at which only the mildest of a sample of uphill moves are taken.
  double first_temperature() {
    std::vector<double> changes;
    for (int trial = 0; trial < 1000; ++trial) {
      const Swap move = propose();
      if (const double change = apply(move); change > 1e-4) changes.push_back(change);
      exchange(move);
    }
    std::ranges::sort(changes);
    return changes.empty() ? 0 : changes[changes.size() / 10] / 3;
  }

  const DomainCosts& costs_;
  std::vector<Count> berths_;
  std::vector<Node> rank_at_;
  std::vector<Count> first_at_;  // in by_host_, of each host
  std::vector<Count> by_host_;
  Random& random_;
  Count work_ = 0;
};

}  // namespace

std::vector<Count> clustered_berths(const DomainCosts& costs) {
  const std::vector<Node> ranks = cluster_order(costs.partners, costs.domain);
  const Count clusters = ceil_div(std::ssize(ranks), costs.domain);
  std::vector<Node> cluster_of(ranks.size());
  for (size_t i = 0; i < ranks.size(); ++i) cluster_of[ranks[i]] = static_cast<Node>(i / costs.domain);
  Count alike = 1;  // the domains that start on the first host
  while (alike * costs.domain < costs.slots() && costs.hosts[alike * costs.domain] == costs.hosts[0]) ++alike;
  std::vector<Node> order =
      cluster_order(costs.partners.merged(cluster_of, static_cast<Node>(clusters)), alike);
  // A last cluster that is not full stays last, as the last domain may have no more room.
  if (std::ssize(ranks) % costs.domain != 0)
    std::stable_partition(order.begin(), order.end(), [&](Node cluster) { return cluster != clusters - 1; });
  std::vector<Count> berths(ranks.size(), -1);
  for (Count place = 0; place < clusters; ++place) {
    const std::span<const Node> rest = std::span(ranks).subspan(order[place] * costs.domain);
    seat_domain(costs, rest.first(std::min(costs.domain, std::ssize(rest))), place * costs.domain, berths);
  }
  return berths;
}

std::vector<Count> anneal_berths(const DomainCosts& costs, std::vector<Count> start, Count work,
                                 Random& random, const Ticker& tick) {
  return BerthAnnealer(costs, std::move(start), random).run(work, tick);
}

}  // namespace topofront
