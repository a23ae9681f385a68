// The best graphs that a run has made so far, and the bounds that none can beat.
#pragma once

#include <array>
#include <vector>

#include "wiring/entrant.hpp"

namespace topofront {

class Standings {
 public:
  /// Of graphs with that size and degree, kept by their paths.
  Standings(Count nodes, Count degree, WiringObjective by_paths);

  /// It keeps a few of each kind. Those whose load is known are all kept, until one without a load enters.
  void enter(Entrant entrant);
  void enter_all(const Standings& others);

  /// The best first, by their paths.
  [[nodiscard]] const std::vector<Entrant>& of_kind(bool is_algebraic) const {
    return kinds_[is_algebraic ? 0 : 1];
  }
  /// Null if there is none.
  [[nodiscard]] const Entrant* best_of_kind(bool is_algebraic, WiringObjective objective) const;
  /// There must be one.
  [[nodiscard]] const Entrant& best(WiringObjective objective) const;
  [[nodiscard]] const Entrant& best() const { return best(by_paths_); }

  [[nodiscard]] Count least_diameter() const { return least_diameter_; }
  /// If the shortest paths were spread evenly over all links.
  [[nodiscard]] Count least_load() const { return least_load_; }
  [[nodiscard]] bool has_shortest_paths(const Entrant& entrant) const {
    return entrant.hops <= least_hops_ && entrant.diameter <= least_diameter_;
  }

 private:
  WiringObjective by_paths_;
  Count least_diameter_;
  Count least_hops_;
  Count least_load_;
  std::array<std::vector<Entrant>, 2> kinds_;
};

}  // namespace topofront
