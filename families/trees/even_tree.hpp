// The generalized fat tree (Öhring et al., 1995), with parallel links. All switches of a level are alike.
//
// The leaves are level 0. A tier joins one level to the next: every `down` switches of a plane form a pod,
// which gets `up` parents, each in a plane of its own, with `trunks` links to each. Nodes are numbered by
// level, then plane, then place in the plane.
#pragma once

#include <vector>

#include "engine/flow/flow_formulas.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "families/trees/tree_place.hpp"

namespace topofront {

struct TreeTier {
  Count down = 2;
  Count up = 1;
  Count trunks = 1;

  bool operator==(const TreeTier&) const = default;
};

/// From the leaves up. Its sizes are capped, and only grow with each number of a tier.
class TreeLayout {
 public:
  struct Level {
    Count planes;
    Count width;   ///< switches in a plane
    Count leaves;  ///< below each
    Count first;   ///< the number of its first node

    [[nodiscard]] Count nodes() const { return mul_capped(planes, width); }
  };

  explicit TreeLayout(std::vector<TreeTier> tiers);

  [[nodiscard]] Count top() const { return std::ssize(tiers_); }
  [[nodiscard]] const TreeTier& tier(Count index) const { return tiers_[index]; }
  [[nodiscard]] const Level& level(Count index) const { return levels_[index]; }
  [[nodiscard]] Count nodes() const { return add_capped(levels_.back().first, levels_.back().nodes()); }
  [[nodiscard]] Count hosts() const { return levels_[0].width; }
  /// Of one switch of a level.
  [[nodiscard]] Count uplinks(Count index) const {
    return index == top() ? 0 : tiers_[index].up * tiers_[index].trunks;
  }
  [[nodiscard]] Count degree(Count index) const {
    return uplinks(index) + (index == 0 ? 0 : tiers_[index - 1].down * tiers_[index - 1].trunks);
  }
  [[nodiscard]] Degrees degrees() const;
  [[nodiscard]] Makeup makeup() const;
  [[nodiscard]] Paths paths() const;
  /// Of the links that leave the switches of a level that lie above the same leaves.
  [[nodiscard]] Rational capacity_above(Count index, std::span<const Rational> capacities) const;

 private:
  std::vector<TreeTier> tiers_;
  std::vector<Level> levels_;
};

class EvenTree : public Topology, public KnowsMakeup, public KnowsFlows {
 public:
  explicit EvenTree(TreeLayout layout);

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override { return layout_.degrees(); }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override { return PathBounds{layout_.paths()}; }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  [[nodiscard]] Drawing drawing() const override { return Drawing::levels; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override;
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override;
  [[nodiscard]] std::vector<Cut> natural_cuts() const override;
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override;
  [[nodiscard]] Makeup makeup() const override { return layout_.makeup(); }
  /// A pod of leaves with the switches just above it. Higher switches are racked after all pods.
  [[nodiscard]] Count group(Count node) const override;

 private:
  [[nodiscard]] TreePlace place_of(Count node) const { return tree_place(layout_, node); }
  [[nodiscard]] Count number(const TreePlace& place) const { return tree_node(layout_, place); }

  TreeLayout layout_;
};

}  // namespace topofront
