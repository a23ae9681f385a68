// Limits on the paths, cuts and parts of Dragonflies: of one, and of a whole range.
#pragma once

#include "engine/plugin/ranges.hpp"
#include "families/groups/arrangement.hpp"

namespace topofront {

enum DragonflyLink { kLocal, kGlobal };

/// No Dragonfly with this wiring has shorter paths.
Paths least_dragonfly_paths(const GlobalWiring& wiring);

/// Half of the groups; of an odd number, the middle one is split.
Rational group_cut(const GlobalWiring& wiring, std::span<const Rational> capacities);

/// A cut through every group, for the absolute and relative arrangements. A global link joins two ends of
/// the same copy, so it is possible to colour half of each group's ends such that linked ends agree. Nodes
/// follow that colouring as closely as they can, and few global links are cut.
class CopyCut {
 public:
  explicit CopyCut(const GlobalWiring& wiring);

  [[nodiscard]] bool side(Count node) const;
  /// At least its capacity.
  [[nodiscard]] Rational capacity(std::span<const Rational> capacities) const;

 private:
  /// The nodes of a group on the first side: those below `first_end`, and from `begin` up to `end`.
  struct Half {
    Count first_end;
    Count begin;
    Count end;
    Count misplaced;  ///< link ends whose node is on the other side than their colour
  };

  [[nodiscard]] Half half_of(bool is_early_group) const;

  GlobalWiring wiring_;
  Half early_;
  Half late_;
};

/// Of the Dragonflies with groups of `a` nodes, whose g and t lie in these intervals.
Makeup dragonfly_makeup(Count a, const Interval& g, const Interval& t);

/// In any arrangement that they can have.
struct DragonflyRange {
  Count a;
  Interval g;
  Interval t;
  Count most_h;
};

RangeBounds dragonfly_bounds(DragonflyRange range, std::span<const Rational> capacities);

}  // namespace topofront
