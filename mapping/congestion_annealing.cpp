#include "mapping/congestion_annealing.hpp"

#include "engine/base/memory.hpp"
#include "engine/flow/long_counts.hpp"
#include "engine/flow/router.hpp"
#include "mapping/moves.hpp"

namespace topofront {
namespace {

constexpr int kCongestionSteps = 200;

/// The share of a pair's traffic on each arc, over the arc's capacity. It remembers routes in a table of
/// fixed size, and starts afresh when that is full.
class RouteCache {
 public:
  struct Step {
    std::uint32_t arc;
    float share;
  };

  RouteCache(const Machine& machine, const RouteRoom& room)
      : machine_(machine), room_(room), router_(machine.graph, machine.routing == Routing::ecmp) {
    entries_.resize(most_entries(machine.graph));
    steps_.reserve(std::min(room.bytes, most_bytes(machine)) / sizeof(Step));
    for (const Rational& capacity : machine.capacities) widths_.push_back(capacity.to_double());
  }

  static Count first_bytes(const Graph& graph) { return most_entries(graph) * Count{sizeof(Entry)}; }
  static Count most_bytes(const Machine& machine) {
    const Graph& graph = machine.graph;
    const Count longest = machine.routing == Routing::valiant ? 2 : graph.arcs() / 2 + 2;
    return std::min(mul_capped(most_entries(graph), longest), kFullSteps + graph.arcs() + 2) *
           Count{sizeof(Step)};
  }

  /// Under Valiant's routing the loads follow from what each host sends and receives, so those stand in for
  /// arcs.
  [[nodiscard]] Count arcs() const {
    return machine_.routing == Routing::valiant ? 2 * Count{machine_.graph.hosts()} : machine_.graph.arcs();
  }
  [[nodiscard]] Count search_steps() const { return router_.steps(); }

  /// Valid until the next call.
  std::span<const Step> between(Node from, Node to) {
    const std::uint64_t pair = std::uint64_t{from} * machine_.graph.hosts() + to;
    Entry& entry = entries_[pair < entries_.size() ? pair : pair * 0x9E3779B97F4A7C15U >> 43U];
    if (entry.pair != pair) entry = find(from, to, pair);
    return {steps_.data() + entry.first, entry.length};
  }

 private:
  struct Entry {
    std::uint64_t pair = ~std::uint64_t{0};
    std::uint32_t first = 0;
    std::uint32_t length = 0;
  };

  /// Past this the cache starts again.
  static constexpr Count kFullSteps = Count{1} << 23;

  static Count most_entries(const Graph& graph) {
    return std::min(mul_capped(graph.hosts(), graph.hosts()), Count{1} << 21);
  }

  void keep(Step step) {
    // Starting again sooner would make the placement depend on the memory, as a miss counts as work.
    if (steps_.size() == steps_.capacity())
      require_memory(room_.safe_memory, machine_.memory,
                     "beside the graph, and with all the routes that it may keep, this mapping");
    steps_.push_back(step);
  }

  Entry find(Node from, Node to, std::uint64_t pair) {
    if (std::ssize(steps_) > kFullSteps) {
      steps_.clear();
      std::fill(entries_.begin(), entries_.end(), Entry{});
    }
    const size_t first = steps_.size();
    if (machine_.routing == Routing::valiant) {
      keep({2 * from, 1 / static_cast<float>(machine_.graph.degree(from))});
      keep({2 * to + 1, 1 / static_cast<float>(machine_.graph.degree(to))});
    } else {
      const Router::Sender sender{from, 1};
      const auto shares = router_.route(to, {&sender, 1});
      if (router_.has_overflowed()) refuse_path_count();
      for (const Router::Share& share : shares) {
        keep({static_cast<std::uint32_t>(share.arc),
              static_cast<float>(share.amount / widths_[machine_.graph.link_class(share.arc)])});
      }
    }
    return {pair, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(steps_.size() - first)};
  }

  const Machine& machine_;
  RouteRoom room_;
  Router router_;
  std::vector<double> widths_;
  std::vector<Entry> entries_;
  std::vector<Step> steps_;
};

class CongestionAnnealer {
 public:
  CongestionAnnealer(const Partners& partners, const Machine& machine, Placement start, const RouteRoom& room,
                     Random& random)
      : partners_(partners),
        seats_(partners, machine.graph, machine.first_slot, std::move(start)),
        routes_(machine, room),
        random_(random),
        loads_(routes_.arcs()),
        pending_(loads_.size()) {
    const Placement& node_of = seats_.placement();
    for (Node rank = 0; rank < partners.ranks(); ++rank) {
      for (const auto& partner : partners.of(rank)) send(node_of[rank], node_of[partner.rank], partner.sent);
      weigh();
      settle();
    }
  }

  Placement run(const Schedule& schedule) {
    Placement best = seats_.placement();
    double least = busiest();
    if (least <= 0) return best;
    const Count start = spent();
    for (int step = 1; step <= kCongestionSteps; ++step) {
      pulse(schedule.tick);
      // The temperature is a share of the penalty per rank, so it falls with that too.
      const double cooled = 1 - static_cast<double>(step) / kCongestionSteps;
      const double temperature = schedule.heat * cooled * typical_penalty();
      while (spent() - start < schedule.work / kCongestionSteps * step) try_move(temperature);
      if (const double now = busiest(); now <= least) {
        least = now;
        best = seats_.placement();
      }
    }
    return best;
  }

 private:
  static double penalty(double load) { return load * load * load * (load * load * load); }
  [[nodiscard]] Count spent() const { return work_ + routes_.search_steps(); }
  [[nodiscard]] double busiest() const {
    return loads_.empty() ? 0 : *std::max_element(loads_.begin(), loads_.end());
  }

  [[nodiscard]] double typical_penalty() const {
    double sum = 0;
    for (const double load : loads_) sum += penalty(load);
    return sum / partners_.ranks();
  }

  void send(Node from, Node to, float weight) {
    if (from == to || weight == 0) return;
    for (const RouteCache::Step& step : routes_.between(from, to)) {
      touched_.push_back(step.arc);
      pending_[step.arc] += static_cast<double>(weight) * step.share;
    }
  }

  void reroute(Node rank, Node from, Node to, Node other, bool owns_pair) {
    for (const auto& [partner, weight, sent] : partners_.of(rank)) {
      if (partner == other && !owns_pair) continue;
      const Node was = seats_.placement()[partner];
      const Node now = partner == other ? from : was;
      send(from, was, -sent);
      send(was, from, sent - weight);
      send(to, now, sent);
      send(now, to, weight - sent);
    }
    work_ += 8 * std::ssize(partners_.of(rank));
  }

  /// Takes the pending changes out, and returns what they would add to the penalty.
  double weigh() {
    double change = 0;
    changes_.clear();
    for (const std::uint32_t arc : touched_) {
      const double amount = std::exchange(pending_[arc], 0);
      change += penalty(loads_[arc] + amount) - penalty(loads_[arc]);
      changes_.push_back(amount);
    }
    work_ += 2 * std::ssize(touched_);
    return change;
  }

  /// Makes the changes that were just weighed.
  void settle() {
    for (size_t i = 0; i < touched_.size(); ++i) loads_[touched_[i]] += changes_[i];
    touched_.clear();
  }

  void try_move(double temperature) {
    work_ += 10;
    const Move move = seats_.propose(static_cast<Node>(random_.below(partners_.ranks())), random_);
    if (move.to == move.from) return;
    reroute(move.rank, move.from, move.to, move.other, true);
    if (move.other != kUnreached) reroute(move.other, move.to, move.from, move.rank, false);
    if (weigh() > temperature * exponential(random_)) return touched_.clear();
    settle();
    seats_.apply(move);
  }

  const Partners& partners_;
  Seats seats_;
  RouteCache routes_;
  Random& random_;
  std::vector<double> loads_;
  std::vector<double> pending_;
  std::vector<std::uint32_t> touched_;  // an arc may be here twice; its change is then with the first
  std::vector<double> changes_;
  Count work_ = 0;
};

}  // namespace

Count route_cache_bytes(const Machine& machine) { return RouteCache::first_bytes(machine.graph); }

Count most_route_bytes(const Machine& machine) { return RouteCache::most_bytes(machine); }

Placement anneal_congestion(const Partners& partners, const Machine& machine, Placement start,
                            const Schedule& schedule, const RouteRoom& room, Random& random) {
  return CongestionAnnealer(partners, machine, std::move(start), room, random).run(schedule);
}

}  // namespace topofront
