#include "families/trees/fat_tree.hpp"

#include <algorithm>

namespace topofront {

FatTreeLayout::FatTreeLayout(Count k, Count levels, Count leaves, Count uplinks)
    : half_(k / 2), top_(levels - 1) {
  levels_[0] = {1, leaves, uplinks, 0};
  for (Count i = 1; i <= top_; ++i) {
    const Level& below = levels_[i - 1];
    const Count first = below.first + below.planes * below.width;
    levels_[i] = i < top_ ? Level{below.planes * below.up, ceil_div(below.width, half_), half_, first}
                          : Level{below.planes, ceil_div(below.width * below.up, k), 0, first};
  }
}

FatTreeLayout FatTreeLayout::with_tops(Count tops) const {
  FatTreeLayout other = *this;
  other.levels_[top_].width = tops;
  return other;
}

Count FatTreeLayout::even_tops() const {
  const Count most = most_tops();
  Count bundle = most / std::min(tops(), most);
  while (most % bundle != 0) --bundle;
  return most / bundle;
}

Degrees FatTreeLayout::degrees() const {
  const Count uplinks = level(0).up;
  Degrees degrees{0, uplinks, uplinks, uplinks};
  for (Count i = 1; i <= top_; ++i) {
    const Level& below = level(i - 1);
    const Count ends = below.width * below.up;
    degrees.links += Wide{below.planes} * ends;
    const Count last_pod = below.width - (level(i).width - 1) * half_;
    degrees.lowest = std::min(degrees.lowest, i < top_ ? last_pod + half_ : ends / level(i).width);
    degrees.highest = std::max(degrees.highest, i < top_ ? 2 * half_ : ceil_div(ends, level(i).width));
  }
  return degrees;
}

Makeup FatTreeLayout::makeup(bool or_larger) const {
  const Level& leaves = level(0);
  const Level& under = level(top_ - 1);
  const Count tops = level(top_).width;
  const Count ends = under.width * under.up;
  Makeup makeup{.hosts = {leaves.width, leaves.up}};
  auto& [full, partial, top] = makeup.others;
  for (Count i = 1; i < top_; ++i) {
    const Count whole_pods = level(i - 1).width / half_;
    full = {full.nodes + level(i).planes * whole_pods, 2 * half_};
    partial = {partial.nodes + level(i).planes * (level(i).width - whole_pods), half_ + 1};
  }
  // A plane gets another top switch only when the others are full.
  const Count degree =
      or_larger ? std::min(ends, std::max(half_, 2 * half_ * (tops - 1) / tops)) : ends / tops;
  top = {under.planes * tops, degree, Wide{under.planes} * ends};
  // Uplinks go round the top switches in turn, so no switch below gets more than twice another's share.
  const Makeup::Fan from_top{top.ends, or_larger ? under.width / 2 : degree / ceil_div(under.up, tops),
                             top_ == 1 ? 0 : half_};
  if (top_ <= 2) makeup.fans[0] = from_top;
  if (top_ >= 2) makeup.fans[1] = {Wide{leaves.width / half_} * half_ * leaves.up, half_};
  return makeup;
}

Paths FatTreeLayout::least_paths() const {
  // A leaf is two hops nearer to each other leaf of a pod that it is in.
  const Count others = level(0).width - 1;
  Wide hops = Wide{2} * top_ * others;
  for (Count i = 1; i < top_; ++i) hops -= 2 * (pow_capped(half_, i) - 1);
  return {2 * top_, Rational(hops, others)};
}

FatTree::FatTree(const FatTreeLayout& layout)
    : Topology({.nodes = layout.nodes(),
                .default_p = layout.half(),
                .hosts = layout.level(0).width,
                .has_parallel_links = layout.level(layout.top()).width < layout.level(layout.top() - 1).up}),
      layout_(layout) {}

void FatTree::neighbours(Count node, std::vector<Link>& out) const {
  const auto [level, plane, index] = place_of(node);
  const Count top = layout_.top();
  const Count half = layout_.half();
  const Count tops = layout_.level(top).width;
  const Count up = layout_.level(level).up;
  // Links from a leaf have class 0, and all others class 1.
  if (level > 0) {
    const FatTreeLayout::Level& below = layout_.level(level - 1);
    const int link_class = level == 1 ? 0 : 1;
    if (level == top) {
      for (Count end = index; end < below.width * below.up; end += tops)
        out.push_back({number({level - 1, plane, end / below.up}), link_class});
    } else {
      for (Count i = index * half; i < std::min((index + 1) * half, below.width); ++i)
        out.push_back({number({level - 1, plane / below.up, i}), link_class});
    }
  }
  for (Count j = 0; j < up; ++j) {
    const TreePlace above = level + 1 == top ? TreePlace{top, plane, (index * up + j) % tops}
                                             : TreePlace{level + 1, plane * up + j, index / half};
    out.push_back({number(above), level == 0 ? 0 : 1});
  }
}

Wide FatTree::pairs_within(Count level) const {
  const Count block = level == layout_.top() ? hosts() : pow_capped(layout_.half(), level);
  return Wide{hosts() / block} * block * block + Wide{hosts() % block} * (hosts() % block);
}

std::optional<PathBounds> FatTree::path_bounds() const {
  Wide hops = 0;
  for (Count level = 1; level <= layout_.top(); ++level)
    hops += (pairs_within(level) - pairs_within(level - 1)) * 2 * level;
  return PathBounds{{2 * layout_.top(), Rational(hops, Wide{hosts()} * (hosts() - 1))}};
}

std::optional<Histogram> FatTree::histogram(const Reserve& /*reserve*/) const {
  Histogram pairs = {hosts()};
  for (Count level = 1; level <= layout_.top(); ++level)
    pairs.insert(pairs.end(), {0, pairs_within(level) - pairs_within(level - 1)});
  return pairs;
}

Symmetry FatTree::rotation(Count level, Count run) const {
  const Count whole = hosts() / pow_capped(layout_.half(), level);
  return [=, this](Count node) {
    TreePlace place = place_of(node);
    if (place.level == layout_.top() && level + 1 == place.level)
      place.index = (place.index + layout_.level(level).up) % layout_.level(place.level).width;
    if (place.level > level) return number(place);
    const Count size = pow_capped(layout_.half(), level - place.level);
    const Count subtree = place.index / size;
    const Count start = subtree / run * run;
    if (subtree < whole)
      place.index += (start + (subtree + 1 - start) % std::min(run, whole - start) - subtree) * size;
    return number(place);
  };
}

std::vector<Symmetry> FatTree::symmetries() const {
  std::vector<Symmetry> symmetries;
  const Count last = layout_.top() - 1;
  for (Count level = 0; level < last; ++level) symmetries.push_back(rotation(level, layout_.half()));
  // Under the top, a rotation needs all subtrees whole, and the uplinks to come full circle.
  const FatTreeLayout::Level& under = layout_.level(last);
  if (hosts() % pow_capped(layout_.half(), last) == 0 &&
      under.width * under.up % layout_.level(layout_.top()).width == 0) {
    symmetries.push_back(rotation(last, under.width));
  }
  return symmetries;
}

Rational FatTree::even_share() const {
  const Count up = layout_.level(layout_.top() - 1).up;
  const Count tops = layout_.level(layout_.top()).width;
  return {up / tops * tops, up};
}

// Traffic goes no higher than it must, and is spread evenly over the switches above it. Only the links up
// from a subtree, and down into it, can then hold it up.
FlowFormulas FatTree::flow_formulas(std::span<const Rational> capacities) const {
  FlowFormulas formulas{.uniform = 0, .any_traffic = 0};
  for (Count level = 0; level < layout_.top(); ++level) {
    const Count leaves = pow_capped(layout_.half(), level);
    const Rational capacity = capacities[level == 0 ? 0 : 1] * layout_.level(0).up * leaves;
    const Rational usable = level + 1 == layout_.top() ? capacity * even_share() : capacity;
    formulas.cuts.push_back({leaves, capacity});
    formulas.uniform = std::max(*formulas.uniform, Rational(Wide{leaves} * (hosts() - leaves)) / usable);
    formulas.any_traffic =
        std::max(*formulas.any_traffic, Rational(std::min(leaves, hosts() - leaves)) / usable);
  }
  return formulas;
}

CutBounds FatTree::cut_bounds(std::span<const Rational> capacities) const {
  // Leaves that spread their traffic evenly over the top switches can all send this much to any others.
  const Rational even_uplinks = even_share();
  const Count uplinks = layout_.level(0).up;
  const Rational rate =
      uplinks * (layout_.top() == 1 ? capacities[0] * even_uplinks
                                    : std::min(capacities[0], capacities[1] * even_uplinks));
  return {rate * (hosts() / 2), capacities[0] * uplinks * (hosts() / 2)};
}

// Half of the leaves, alone or with the switches that serve only them.
std::vector<Cut> FatTree::natural_cuts() const {
  return {Topology::natural_cuts()[0], [this](Count node) {
            const TreePlace place = place_of(node);
            return place.level < layout_.top() &&
                   (place.index + 1) * pow_capped(layout_.half(), place.level) <= hosts() / 2;
          }};
}

Count FatTree::group(Count node) const {
  const TreePlace place = place_of(node);
  if (layout_.top() == 1 || place.level > 1) return node;
  return place.level == 0 ? place.index / layout_.half() : place.index;
}

std::vector<Coordinate> FatTree::coordinates(Count node) const {
  const TreePlace place = place_of(node);
  return {{"level", place.level}, {"plane", place.plane}, {"index", place.index}};
}

}  // namespace topofront
