#include "families/trees/even_tree.hpp"

#include <algorithm>

namespace topofront {

TreeLayout::TreeLayout(std::vector<TreeTier> tiers) : tiers_(std::move(tiers)), levels_(tiers_.size() + 1) {
  levels_.back().width = 1;
  for (Count i = top() - 1; i >= 0; --i) levels_[i].width = mul_capped(levels_[i + 1].width, tiers_[i].down);
  levels_[0] = {1, levels_[0].width, 1, 0};
  for (Count i = 0; i < top(); ++i) {
    const Level& below = levels_[i];
    levels_[i + 1] = {mul_capped(below.planes, tiers_[i].up), levels_[i + 1].width,
                      mul_capped(below.leaves, tiers_[i].down), add_capped(below.first, below.nodes())};
  }
}

Degrees TreeLayout::degrees() const {
  Degrees degrees{0, degree(0), degree(0), degree(0)};
  for (Count i = 0; i <= top(); ++i) {
    degrees.links += Wide{level(i).nodes()} * uplinks(i);
    degrees.lowest = std::min(degrees.lowest, degree(i));
    degrees.highest = std::max(degrees.highest, degree(i));
  }
  return degrees;
}

Makeup TreeLayout::makeup() const {
  Makeup makeup{.hosts = {hosts(), degree(0)}};
  for (Count i = 1; i <= std::min<Count>(top(), std::ssize(makeup.others)); ++i)
    makeup.others[i - 1] = {level(i).nodes(), degree(i)};
  // A switch's links down are spread evenly over the leaves of its pod, or over the pods.
  for (Count i = 0; i < std::min<Count>(top(), 2); ++i)
    makeup.fans[i] = {Wide{level(i).nodes()} * uplinks(i), tier(i).down, i == 0 ? 0 : tier(0).down};
  return makeup;
}

Paths TreeLayout::paths() const {
  Wide hops = 0;
  for (Count i = 1; i <= top(); ++i) hops += Wide{2} * i * (level(i).leaves - level(i - 1).leaves);
  return {2 * top(), Rational(hops, hosts() - 1)};
}

Rational TreeLayout::capacity_above(Count index, std::span<const Rational> capacities) const {
  return capacities[index == 0 ? 0 : 1] * (Wide{level(index).planes} * uplinks(index));
}

EvenTree::EvenTree(TreeLayout layout)
    : Topology({.nodes = layout.nodes(),
                .default_p = layout.uplinks(0),
                .hosts = layout.hosts(),
                .has_parallel_links = true}),
      layout_(std::move(layout)) {}

void EvenTree::neighbours(Count node, std::vector<Link>& out) const {
  const auto [level, plane, index] = place_of(node);
  // Links from a leaf have class 0, and all others class 1.
  const auto add = [&out](Count first, Count count, Count stride, Count trunks, bool is_at_leaf) {
    for (Count i = 0; i < count; ++i) {
      for (Count copy = 0; copy < trunks; ++copy) out.push_back({first + i * stride, is_at_leaf ? 0 : 1});
    }
  };
  if (level > 0) {
    const auto [down, up, trunks] = layout_.tier(level - 1);
    add(number({level - 1, plane / up, index * down}), down, 1, trunks, level == 1);
  }
  if (level == layout_.top()) return;
  const auto [down, up, trunks] = layout_.tier(level);
  add(number({level + 1, plane * up, index / down}), up, layout_.level(level + 1).width, trunks, level == 0);
}

std::optional<Histogram> EvenTree::histogram(const Reserve& /*reserve*/) const {
  Histogram pairs = {hosts()};
  for (Count i = 1; i <= layout_.top(); ++i)
    pairs.insert(pairs.end(), {0, Wide{hosts()} * (layout_.level(i).leaves - layout_.level(i - 1).leaves)});
  return pairs;
}

// Each turns the children of one tier's pods, with all below them, one place on.
std::vector<Symmetry> EvenTree::symmetries() const {
  std::vector<Symmetry> symmetries;
  symmetries.reserve(layout_.top());
  for (Count turned = 0; turned < layout_.top(); ++turned) {
    symmetries.emplace_back([this, turned](Count node) {
      TreePlace place = place_of(node);
      if (place.level > turned) return node;
      const Count stride = layout_.level(turned).leaves / layout_.level(place.level).leaves;
      const Count down = layout_.tier(turned).down;
      place.index += (place.index / stride % down == down - 1 ? 1 - down : 1) * stride;
      return number(place);
    });
  }
  return symmetries;
}

// Traffic goes no higher than it must, and is spread evenly over the switches above it. Only the links up
// from a subtree, and down into it, can then hold it up.
FlowFormulas EvenTree::flow_formulas(std::span<const Rational> capacities) const {
  FlowFormulas formulas{.uniform = 0, .any_traffic = 0};
  for (Count i = 0; i < layout_.top(); ++i) {
    const Count leaves = layout_.level(i).leaves;
    const Rational capacity = layout_.capacity_above(i, capacities);
    formulas.cuts.push_back({leaves, capacity});
    formulas.uniform = std::max(*formulas.uniform, Rational(Wide{leaves} * (hosts() - leaves)) / capacity);
    formulas.any_traffic = std::max(*formulas.any_traffic, Rational(leaves) / capacity);
  }
  return formulas;
}

CutBounds EvenTree::cut_bounds(std::span<const Rational> capacities) const {
  const Count half = hosts() / 2;
  CutBounds bounds{Rational(half) / *flow_formulas(capacities).any_traffic};
  Rational rest = 0;  // of the smaller subtrees that hold what is left of the half
  for (Count i = 0; i < layout_.top(); ++i) {
    const Count subtrees = half / layout_.level(i).leaves;
    const Rational capacity = layout_.capacity_above(i, capacities);
    const Rational cut = capacity * subtrees + rest;
    bounds.most = std::min(bounds.most.value_or(cut), cut);
    rest = rest + capacity * (subtrees % layout_.tier(i).down);
  }
  return bounds;
}

// Half of the leaves, with the switches up to some level that serve only them.
std::vector<Cut> EvenTree::natural_cuts() const {
  std::vector<Cut> cuts;
  cuts.reserve(layout_.top());
  for (Count highest = 0; highest < layout_.top(); ++highest) {
    cuts.emplace_back([this, highest](Count node) {
      const TreePlace place = place_of(node);
      return place.level <= highest && (place.index + 1) * layout_.level(place.level).leaves <= hosts() / 2;
    });
  }
  return cuts;
}

Count EvenTree::group(Count node) const {
  const TreePlace place = place_of(node);
  if (layout_.top() == 1 || place.level > 1) return node;
  return place.level == 0 ? place.index / layout_.tier(0).down : place.index;
}

std::vector<Coordinate> EvenTree::coordinates(Count node) const {
  const TreePlace place = place_of(node);
  return {{"level", place.level}, {"plane", place.plane}, {"index", place.index}};
}

}  // namespace topofront
