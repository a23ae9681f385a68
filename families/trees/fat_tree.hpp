// A folded Clos network of k-port switches, partly filled and tapered.
//
// The leaves are level 0. Every k/2 switches of a level form a pod, which gets one switch of the next
// level for each uplink; those lie in separate planes. At the top, each plane gets at least the fewest
// switches that have ports for its uplinks, and the uplinks go round them in turn.
// Nodes are numbered by level, then plane, then place in the plane.
#pragma once

#include <array>

#include "engine/flow/flow_formulas.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "families/trees/tree_place.hpp"

namespace topofront {

class FatTreeLayout {
 public:
  struct Level {
    Count planes;
    Count width;  ///< switches in a plane
    Count up;     ///< links up from each
    Count first;  ///< the number of its first node
  };

  FatTreeLayout(Count k, Count levels, Count leaves, Count uplinks);

  /// The same tree with so many top switches in each plane: from its own number to most_tops().
  [[nodiscard]] FatTreeLayout with_tops(Count tops) const;
  [[nodiscard]] Count tops() const { return level(top_).width; }
  [[nodiscard]] Count most_tops() const { return level(top_ - 1).up; }
  /// The fewest, from its own number on, to each of which a switch below has equally many links.
  [[nodiscard]] Count even_tops() const;
  /// The top switches of all planes.
  [[nodiscard]] Count spines() const { return level(top_).planes * tops(); }

  /// The most leaves that these levels can join.
  static Count capacity(Count k, Count levels) { return k * pow_capped(k / 2, levels - 2); }

  [[nodiscard]] Count half() const { return half_; }
  [[nodiscard]] Count top() const { return top_; }
  [[nodiscard]] const Level& level(Count index) const { return levels_[index]; }
  [[nodiscard]] Count nodes() const { return level(top_).first + level(top_).planes * level(top_).width; }
  [[nodiscard]] Degrees degrees() const;
  /// With `or_larger`, it also holds for trees that have more leaves or more uplinks.
  [[nodiscard]] Makeup makeup(bool or_larger) const;
  /// Likewise.
  [[nodiscard]] Paths least_paths() const;

 private:
  Count half_;
  Count top_;
  std::array<Level, 4> levels_{};
};

class FatTree : public Topology, public KnowsMakeup, public KnowsFlows {
 public:
  explicit FatTree(const FatTreeLayout& layout);

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override { return layout_.degrees(); }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override;
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  [[nodiscard]] Drawing drawing() const override { return Drawing::levels; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override;
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override;
  [[nodiscard]] std::vector<Cut> natural_cuts() const override;
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override;
  [[nodiscard]] Makeup makeup() const override { return layout_.makeup(false); }
  /// A last pod that is not full has as many switches above it as any other.
  [[nodiscard]] bool thins_evenly() const override {
    return hosts() % pow_capped(layout_.half(), layout_.top() - 1) == 0;
  }
  /// A pod of leaves with the switches just above it. Higher switches are racked after all pods.
  [[nodiscard]] Count group(Count node) const override;

 private:
  [[nodiscard]] TreePlace place_of(Count node) const { return tree_place(layout_, node); }
  [[nodiscard]] Count number(const TreePlace& place) const { return tree_node(layout_, place); }
  /// The share of the links under the top that traffic can fill if it is spread evenly over the top switches.
  [[nodiscard]] Rational even_share() const;
  /// The ordered pairs of leaves, equal ones included, that meet at this level or below.
  [[nodiscard]] Wide pairs_within(Count level) const;
  /// Moves each switch of a level one place on, with all below it, within runs of `run` whole subtrees.
  [[nodiscard]] Symmetry rotation(Count level, Count run) const;

  FatTreeLayout layout_;
};

}  // namespace topofront
