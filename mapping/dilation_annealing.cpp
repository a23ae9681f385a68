#include "mapping/dilation_annealing.hpp"

#include <numeric>

#include "mapping/moves.hpp"

namespace topofront {
namespace {

constexpr int kCoolingSteps = 50;
constexpr double kCooling = 0.965;
constexpr Count kWorkPerMove = 10;

template <typename HopsKind>
class Annealer {
 public:
  Annealer(const Partners& partners, Seats seats, const HopsKind& hops, Random& random)
      : partners_(partners), seats_(std::move(seats)), hops_(hops), random_(random) {}

  Placement run(const Schedule& schedule) {
    Placement best = seats_.placement();
    double excess = 0;  // over the best
    double temperature = temperature_for(schedule.heat);
    Node rank = 0;
    for (int step = 0; step < kCoolingSteps; ++step, temperature *= kCooling) {
      pulse(schedule.tick);
      if (step >= kCoolingSteps - 2) temperature /= 4;
      for (Count left = schedule.work / kCoolingSteps / HopsKind::kCost; left > 0; left -= kWorkPerMove) {
        rank = rank + 1 == partners_.ranks() ? 0 : rank + 1;
        const Move move = seats_.propose(rank, random_);
        if (move.to == move.from) continue;
        const float change = cost_of(move, left);
        if (change > 0 && (change > 16 * temperature || change > temperature * exponential(random_)))
          continue;
        seats_.apply(move);
        excess += change;
        // A small problem visits its best on the way, and is cheap to copy.
        if (excess < 0 && partners_.ranks() <= 128) keep(best, excess);
      }
      if (excess < 0) keep(best, excess);
    }
    return best;
  }

 private:
  void keep(Placement& best, double& excess) const {
    best = seats_.placement();
    excess = 0;
  }

  float shift(Node rank, Node from, Node to, Node other, Count& work) const {
    const Node* const node_of = seats_.placement().data();
    const auto row = partners_.of(rank);
    float change = 0;
    for (const Partners::Partner& partner : row) {
      // Two ranks that change places stay as far apart as they were.
      const Node at = node_of[partner.rank];
      change += (partner.rank == other ? 0 : partner.weight) * (hops_(to, at) - hops_(from, at));
    }
    work -= std::ssize(row);
    return change;
  }

  float cost_of(const Move& move, Count& work) const {
    const float own = shift(move.rank, move.from, move.to, move.other, work);
    return move.other == kUnreached ? own : own + shift(move.other, move.to, move.from, move.rank, work);
  }

  /// The temperature at which this share of a sample of uphill moves is taken.
  double temperature_for(double heat) {
    std::vector<double> costs;
    Count unused = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const Move move = seats_.propose(static_cast<Node>(random_.below(partners_.ranks())), random_);
      if (const float change = move.to == move.from ? 0 : cost_of(move, unused); change > 1e-4)
        costs.push_back(change / exponential(random_));
    }
    if (costs.empty()) return 0;
    const auto place = costs.begin() + static_cast<Count>(heat * static_cast<double>(costs.size()));
    std::nth_element(costs.begin(), place, costs.end());
    return *place;
  }

  const Partners& partners_;
  Seats seats_;
  const HopsKind& hops_;
  Random& random_;
};

Placement anneal(const Partners& partners, const Graph& graph, std::span<const Count> first_slot,
                 const Hops& hops, Placement start, const Schedule& schedule, Random& random) {
  return std::visit(
      [&](const auto& kind) {
        return Annealer(partners, Seats(partners, graph, first_slot, std::move(start)), kind, random)
            .run(schedule);
      },
      hops);
}

}  // namespace

double estimated_dilation(const Partners& partners, const Hops& hops, const Placement& placement) {
  double total = 0;
  for (Node rank = 0; rank < partners.ranks(); ++rank) {
    for (const auto& partner : partners.of(rank))
      total += partner.sent * hops_between(hops, placement[rank], placement[partner.rank]);
  }
  return total;
}

Placement anneal_ranks(const Partners& partners, const Machine& machine, const Hops& hops, Placement start,
                       const Schedule& schedule, Random& random) {
  return anneal(partners, machine.graph, machine.first_slot, hops, std::move(start), schedule, random);
}

Placement anneal_hosts(const Partners& partners, const Machine& machine, const Hops& hops, Placement start,
                       const Schedule& schedule, Random& random) {
  const Node hosts = machine.graph.hosts();
  for (Node host = 1; host < hosts; ++host) {
    if (machine.slots(host) != machine.slots(0)) return start;  // the ranks of one host might not fit another
  }
  std::vector<Node> group_at(hosts, kUnreached);
  std::vector<Node> group_of;
  Placement groups;
  for (const Node host : start) {
    if (group_at[host] == kUnreached) {
      group_at[host] = static_cast<Node>(groups.size());
      groups.push_back(host);
    }
    group_of.push_back(group_at[host]);
  }
  std::vector<Count> one_each(hosts + size_t{1});
  std::iota(one_each.begin(), one_each.end(), 0);
  const Partners merged = partners.merged(group_of, static_cast<Node>(groups.size()));
  groups = anneal(merged, machine.graph, one_each, hops, std::move(groups), schedule, random);
  for (size_t rank = 0; rank < start.size(); ++rank) start[rank] = groups[group_of[rank]];
  return start;
}

}  // namespace topofront
