#include "families/products/box_bounds.hpp"

#include <algorithm>

#include "families/bounds/port_budget.hpp"

namespace topofront {
namespace {

/// Four times the links, for each node, of the dictionary-order cut that starts along this axis. An odd
/// side leaves a slab to be halved along the others, each of which has at most twice its degree of
/// side times trunk.
Rational clique_cut(const OpenAxis& axis, Count most_degree, Count shortest) {
  Rational along(Wide{axis.side.max} * axis.trunk.max);
  if (axis.side.min == axis.side.max && axis.side.min % 2 == 0) return along;
  const Count elsewhere = std::max<Count>(0, most_degree - (axis.side.min - 1) * axis.trunk.min);
  const Rational slabs =
      shortest < 4 ? Rational(2) : Rational(Wide{shortest} * shortest, Wide{shortest - 1} * (shortest - 1));
  return along + Rational((slabs * Rational(elsewhere, axis.side.min)).ceil());
}

}  // namespace

RangeBounds box_bounds(const RangeWalk& walk, Line line, std::span<const OpenAxis> axes) {
  RangeBounds bounds{.nodes = {1, 1}, .default_p = {1, 1}};
  Count most_degree = 0;
  Count shortest = kUnbounded;
  double hops = 0;
  for (const OpenAxis& axis : axes) {
    bounds.nodes = {mul_capped(bounds.nodes.min, axis.side.min), mul_capped(bounds.nodes.max, axis.side.max)};
    bounds.degree = add_capped(bounds.degree, mul_capped(line_degree(line, axis.side.min), axis.trunk.min));
    most_degree = add_capped(most_degree, mul_capped(line_degree(line, axis.side.max), axis.trunk.max));
    bounds.paths.diameter = add_capped(bounds.paths.diameter, line_diameter(line, axis.side.min));
    hops += static_cast<double>(thrice_hops(line, axis.side.min)) / 3 / static_cast<double>(axis.side.min);
    shortest = std::min(shortest, axis.side.min);
  }
  bounds.nodes.max = std::max(bounds.nodes.min, std::min(bounds.nodes.max, most_hosts(walk.space())));
  bounds.hosts = bounds.nodes;
  bounds.host_degree = bounds.degree;
  most_degree =
      std::max(bounds.degree, std::min(most_degree, most_host_degree(walk.space(), bounds.nodes.max)));
  if (mul_capped(bounds.nodes.min, bounds.degree) >= kMaxNodes) return bounds;

  const Count lowest = line == Line::path ? std::ssize(axes) : bounds.degree;
  bounds.links = {bounds.nodes.min * lowest / 2, most_links(mul_capped(bounds.nodes.max, most_degree))};
  // The hops are a mean over all pairs, a node and itself among them.
  hops *= 1 + 1 / static_cast<double>(bounds.nodes.max - 1);
  bounds.paths.mean = std::max<Rational>(1, rational_below(hops));
  bounds.makeup.hosts = {bounds.nodes.min, lowest};

  Count thickest = 1;
  Count neighbours = 0;
  std::optional<Rational> cut;
  if (line == Line::clique) bounds.default_p = {shortest / 2, kUnbounded};
  for (OpenAxis axis : axes) {
    if (line == Line::clique) {
      const Count spare = most_degree - bounds.degree;
      axis.trunk.max = std::min(axis.trunk.max, add_capped(axis.trunk.min, spare / (axis.side.min - 1)));
      bounds.default_p.max = std::min(bounds.default_p.max, mul_capped(axis.side.max, axis.trunk.max) / 2);
    }
    thickest = std::max(thickest, axis.trunk.max);
    neighbours += line == Line::path ? 1 : line_degree(line, axis.side.min);
    // A line is cut by at most two links, in slabs that at least halve from axis to axis.
    const Rational here =
        line == Line::clique ? clique_cut(axis, most_degree, shortest) : Rational(16, axis.side.min);
    cut = std::min(cut.value_or(here), here);
  }
  bounds.makeup.fans[0] = {bounds.links.min,
                           thickest == 1 ? neighbours : std::max(shortest - 1, lowest / thickest)};
  bounds.cut_per_host =
      walk.capacities()[0] * *cut * Rational(bounds.nodes.min, Wide{2} * (bounds.nodes.min - 1));
  return bounds;
}

}  // namespace topofront
