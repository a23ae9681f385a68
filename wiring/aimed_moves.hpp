// Swaps of two links in a graph without symmetry. In a good graph nearly every random swap is hopeless. So
// these make a link that brings a far pair near, and break links that are worth little.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "wiring/annealing.hpp"

namespace topofront {

/// The scorer must have far_pairs(), and may have worth().
template <typename Scorer>
class AimedMoves : public FreeMoves {
 public:
  /// A far pair is to come within `reach` hops. With 0, no move is aimed at one.
  AimedMoves(const PortGraph& wiring, Scorer& scorer, Count reach)
      : wiring_(wiring), scorer_(scorer), reach_(reach), worth_(wiring.ports()), loose_(wiring.ports()) {
    for (Port port = 0; port < wiring.ports(); ++port) weigh(port);
    std::iota(loose_.begin(), loose_.end(), 0);
    std::ranges::stable_sort(loose_, {}, [&](Port port) { return worth_[port]; });
  }

  Replugging propose(Random& random) {
    if (reach_ == 0) return swap_loose(random);
    if (scorer_.steps() >= next_look_ || accepted_ > std::ssize(far_)) look(random);
    const Count kind = random.below(4);
    if (kind == 0 || far_.empty()) return swap_loose(random);
    auto [u, v] = far_[random.below(std::ssize(far_))];
    for (Count hops = kind == 1 ? random.below(reach_) : reach_ - 1; hops > 0; --hops) {
      Node& end = random.below(2) == 0 ? u : v;
      if (wiring_.ports_at(end) > 0) end = wiring_.target(wiring_.any_port(end, random));
    }
    if (wiring_.ports_at(u) == 0 || wiring_.ports_at(v) == 0) return {};
    const Port at_v = cheap_port(v, random);
    return swap(cheap_port(u, random), at_v, random);
  }

  void accept(const Replugging& undo) {
    for (const Port port : undo.changed()) weigh(port);
    ++accepted_;
  }

 private:
  [[nodiscard]] Replugging swap(Port p, Port q, Random& random) const {
    return wiring_.owner(p) == wiring_.owner(q) ? Replugging() : wiring_.joining(p, q, random);
  }

  /// One draw to a statement, as compilers differ in the order of a call's arguments.
  Replugging swap_loose(Random& random) {
    const Port second = loose_port(random);
    return swap(loose_port(random), second, random);
  }

  void weigh(Port port) {
    if constexpr (requires { scorer_.worth(0, 1); }) {
      const Port mate = wiring_.plug(port).mate;
      if (mate == kNoPort) worth_[port] = 0;
      if (mate < port) worth_[port] = worth_[mate] = scorer_.worth(wiring_.owner(port), wiring_.owner(mate));
    }
  }

  /// Looking takes at most a tenth of the time, unless far pairs are few and soon out of date.
  void look(Random& random) {
    const Count before = scorer_.steps();
    far_ = scorer_.far_pairs(random);
    next_look_ = scorer_.steps() + 10 * (scorer_.steps() - before) + 1;
    accepted_ = 0;
  }

  /// From the cheapest half, quarter, eighth and so on, as the links were at the start.
  Port loose_port(Random& random) const {
    const Count halvings = requires { scorer_.worth(0, 1); }
    ? random.below(10) : 0;
    return loose_[random.below(
        std::max<Count>(std::ssize(loose_) >> halvings, std::min<Count>(8, std::ssize(loose_))))];
  }

  /// The cheapest of a few.
  Port cheap_port(Node node, Random& random) const {
    const Port first = wiring_.first_port(node);
    const Port end = wiring_.first_port(node + 1);
    Port cheapest = wiring_.any_port(node, random);
    for (Port port = cheapest, left = static_cast<Port>(random.below(end - first)); left > 0; --left) {
      port = port + 1 < end ? port + 1 : first;
      if (worth_[port] < worth_[cheapest]) cheapest = port;
    }
    return cheapest;
  }

  const PortGraph& wiring_;
  Scorer& scorer_;
  Count reach_;
  std::vector<Count> worth_;
  std::vector<Port> loose_;
  std::vector<Edge> far_;
  Count next_look_ = 0;
  Count accepted_ = 0;
};

}  // namespace topofront
