// Write L = g - 1 for the length of a copy. With t < a a node has links to at most h groups, and reaches
// all their nodes in two hops. In each other group a local and a global hop reach t nodes, which leaves
// g L (a - t)^2 ordered pairs that only two global hops could bring within distance 2. Those do little:
//   - in any arrangement, they reach at most h (h - 1) nodes;
//   - under absolute and relative they reach at most 12 h, since a node's ends lead to two runs of groups,
//     and come back within one node of where they started; under helix they reach nine runs of at most h;
//   - under absolute and relative they stay within four copies, so in one group they reach at most
//     4 (a - t) / t + 2 new nodes.
#include "families/groups/dragonfly_bounds.hpp"

#include <algorithm>

#include "families/bounds/port_budget.hpp"
#include "families/bounds/short_paths.hpp"
#include "families/groups/two_hops.hpp"

namespace topofront {
namespace {

/// The most nodes that two global hops reach from one.
Wide most_global_reach(Count h, bool in_few_runs) {
  return Wide{h} * (in_few_runs ? std::min<Count>(h - 1, 12) : h - 1);
}

/// The most ordered pairs that only two global hops join under absolute, for t < a. The middle node holds the
/// ports to both outer groups, and the copies have at most a + t - 1 nodes if each counts those it touches.
///   - With both ports in one copy, the path ends at the index where it began. A copy offers L (h + 1)
///     pairs of groups, and for each of them one of its nodes has a link of its own.
///   - A node that spans two copies offers (h + 2)^2 / 2 pairs of groups. As the middle group rises, the
///     outer nodes climb through those copies in step, so they make fewer pairs than the two have nodes.
Wide most_absolute_gain(const GlobalWiring& wiring) {
  const Wide h = wiring.h();
  const Wide within = Wide{wiring.a - 1} * (wiring.g - 1) * (h + 1);
  return within + (wiring.t == 1 ? 0 : (h + 2) * (h + 2) * (wiring.a + wiring.t - 1));
}

/// The fewest nodes of a group, to which a node has no link, that it cannot reach in two hops.
Count least_unreached(Count a, Count t) {
  return static_cast<Count>(std::max<Wide>(0, a - t - (Wide{4} * (a - t) / t + 2)));
}

/// The most ordered pairs of nodes that global links join. Between two groups the links climb through both
/// groups' nodes in step, but for the places where a node's ends start in the middle of a copy.
Wide most_linked_pairs(const GlobalWiring& wiring) {
  const auto [a, g, t, arrangement] = wiring;
  const Count length = g - 1;
  if (t <= a || a > kMostCountedNodes) return Wide{g} * length * std::min(t, 2 * a - 1);
  Wide pairs = Wide{g} * length * a;
  for (Count node = 1; node < a; ++node) {
    const auto port = static_cast<Count>((Wide{node} * wiring.ends() + a - 1) / a % length);
    pairs += arrangement == Arrangement::absolute ? Wide{2} * port * (length - port)
                                                  : Wide{2} * g * std::min(port, length - port);
  }
  return std::min(pairs, Wide{g} * length * t);
}

Count overlap(Count begin, Count end, Count other_begin, Count other_end) {
  return std::max<Count>(0, std::min(end, other_end) - std::max(begin, other_begin));
}

/// The same reasoning as for one wiring, with each share taken at its most hopeful.
Paths least_range_paths(const DragonflyRange& range, bool within_copies) {
  const auto a = static_cast<double>(range.a);
  const auto t = static_cast<double>(range.t.max);
  const double others = a * static_cast<double>(range.g.min) - 1;
  const double per_group = std::min(t, 2 * a - 1) / a;
  const double far_groups = static_cast<double>(range.g.min - 1) / others;
  // As g grows, a node's own group counts for less and the others for more, so one end has the most.
  const auto linked_share = [&](Count groups) {
    const auto g = static_cast<double>(groups);
    return (a - 1 + (g - 1) * per_group) / (a * g - 1);
  };
  const double at_one = std::min({1.0, (a - 1 + static_cast<double>(range.most_h)) / others,
                                  std::max(linked_share(range.g.min), linked_share(range.g.max))});
  const double spare = std::max(0.0, a - t);
  double at_three = far_groups * spare * spare / a -
                    static_cast<double>(most_global_reach(range.most_h, within_copies)) / others;
  if (within_copies && range.t.max < range.a)
    at_three = std::max(at_three,
                        far_groups * spare / a * static_cast<double>(least_unreached(range.a, range.t.max)));
  const Rational mean = std::max<Rational>(1, rational_below(2 - at_one + std::max(0.0, at_three)));
  return {at_three > 1e-9 ? 3 : (mean > 1 ? 2 : 1), mean};
}

}  // namespace

Paths least_dragonfly_paths(const GlobalWiring& wiring) {
  const auto [a, g, t, arrangement] = wiring;
  const Count nodes = a * g;
  const Wide at_one = Wide{nodes} * (a - 1) + most_linked_pairs(wiring);
  const Wide spare = std::max<Count>(0, a - t);
  const Wide unlinked = Wide{g} * (g - 1) * spare;
  const Wide reach = std::min<Wide>(
      nodes, most_global_reach(wiring.h(), keeps_copies(arrangement) || arrangement == Arrangement::helix));
  Wide at_three = std::max<Wide>(0, unlinked * spare - reach * nodes);
  if (keeps_copies(arrangement) && t < a) at_three = std::max(at_three, unlinked * least_unreached(a, t));
  if (arrangement == Arrangement::absolute && t < a)
    at_three = std::max(at_three, unlinked * spare - most_absolute_gain(wiring));
  return ShortPaths(nodes, at_one, Wide{nodes} * (nodes - 1) - at_one - at_three).paths();
}

Rational group_cut(const GlobalWiring& wiring, std::span<const Rational> capacities) {
  const auto [a, g, t, arrangement] = wiring;
  Rational whole_groups = capacities[kGlobal] * (Wide{g / 2} * (g / 2) * t);
  if (g % 2 == 0) return whole_groups;
  return whole_groups + capacities[kGlobal] * wiring.ends() +
         capacities[kLocal] * (Wide{a / 2} * (a - a / 2));
}

CopyCut::CopyCut(const GlobalWiring& wiring)
    : wiring_(wiring), early_(half_of(true)), late_(half_of(false)) {}

CopyCut::Half CopyCut::half_of(bool is_early_group) const {
  const auto [a, g, t, arrangement] = wiring_;
  // The first colour has the first half of the copies, and of a middle copy the ports from `from` up to `to`.
  // Relative joins the centre of a copy to itself; absolute, the ports that lead to a group's own half.
  const Count base = t / 2 * (g - 1);
  Count from = base;
  Count to = base;
  if (t % 2 == 1 && arrangement == Arrangement::relative) {
    from += (g - 1) / 4;
    to += g - 1 - (g - 1) / 4;
  } else if (t % 2 == 1) {
    from += is_early_group ? 0 : g / 2;
    to += is_early_group ? g / 2 - 1 : g - 1;
  }
  const Count ends = wiring_.ends();
  const auto nearest_node = [&, nodes = a](Count end) {
    return static_cast<Count>((Wide{2} * end * nodes + ends) / (Wide{2} * ends));
  };
  const auto first_end = [&, nodes = a](Count node) {
    return static_cast<Count>((Wide{node} * ends + nodes - 1) / nodes);
  };
  const Count size = is_early_group ? a - a / 2 : a / 2;
  Half half{std::min(size, nearest_node(base)), 0, 0, 0};
  half.begin = std::min(nearest_node(from), a - (size - half.first_end));
  half.end = half.begin + size - half.first_end;
  half.misplaced = base + to - from;
  for (const auto& [begin, end] : {std::pair(Count{0}, first_end(half.first_end)),
                                   std::pair(first_end(half.begin), first_end(half.end))}) {
    half.misplaced += end - begin - 2 * (overlap(begin, end, 0, base) + overlap(begin, end, from, to));
  }
  return half;
}

bool CopyCut::side(Count node) const {
  const Half& half = node / wiring_.a < wiring_.g / 2 ? early_ : late_;
  const Count index = node % wiring_.a;
  return index < half.first_end || (half.begin <= index && index < half.end);
}

Rational CopyCut::capacity(std::span<const Rational> capacities) const {
  const auto [a, g, t, arrangement] = wiring_;
  return capacities[kLocal] * (Wide{g} * (a / 2) * (a - a / 2)) +
         capacities[kGlobal] * (Wide{g / 2} * early_.misplaced + Wide{g - g / 2} * late_.misplaced);
}

Makeup dragonfly_makeup(Count a, const Interval& g, const Interval& t) {
  const Count nodes = std::min(mul_capped(a, g.min), kMaxNodes);
  const Count ends = std::min(mul_capped(t.min, g.min - 1), kMaxNodes);
  const Wide local = Wide{nodes} * (a - 1) / 2;
  const Wide global = Wide{g.min} * ends / 2;
  // A node's ends go round the other groups in turn, so none gets more than twice the least.
  const Count groups =
      t.max <= a ? ends / a
                 : (t.min == t.max ? ends / a / ceil_div(t.min, a) : std::min(ends / a, (g.min - 1) / 2));
  return {.hosts = {nodes, a - 1 + ends / a, 2 * (local + global)},
          .fans = {Makeup::Fan{local, a - 1}, Makeup::Fan{global, groups, a}}};
}

RangeBounds dragonfly_bounds(DragonflyRange range, std::span<const Rational> capacities) {
  const Count a = range.a;
  const Interval& g = range.g;
  const Count most_ends = std::min(mul_capped(range.t.max, g.max - 1), mul_capped(a, range.most_h));
  range.most_h = ceil_div(most_ends, a);
  range.t.max = std::max(range.t.min, std::min(range.t.max, most_ends / (g.min - 1)));
  const bool may_be_full = range.t.min == 1 && (g.max - 1) / a * a >= g.min - 1;
  const bool within_copies = !may_be_full;
  const Count least_h = ceil_div(mul_capped(range.t.min, g.min - 1), a);
  RangeBounds bounds{.nodes = {mul_capped(a, g.min), mul_capped(a, g.max)},
                     .degree = add_capped(a - 1, least_h),
                     .paths = least_range_paths(range, within_copies),
                     .default_p = {least_h, range.most_h},
                     .makeup = dragonfly_makeup(a, g, range.t)};
  const Count most_arcs = mul_capped(g.max, add_capped(mul_capped(a, a - 1), most_ends));
  bounds.links = {static_cast<Count>(std::min<Wide>(bounds.makeup.hosts.ends / 2, kMaxNodes)),
                  most_links(most_arcs)};
  if (most_arcs == kUnbounded) return bounds;
  // For each host, both cuts shrink as g grows. A CopyCut rounds three times, by at most 3 h + 6 ends.
  const Rational split_group = capacities[kLocal] * Rational(Wide{a} * a, 4);
  Rational cut = g.min == g.max
                     ? group_cut({a, g.min, range.t.max, Arrangement::absolute}, capacities)
                     : capacities[kGlobal] * Rational(Wide{most_ends} * (g.min + 3), 4) + split_group;
  if (within_copies)
    cut = std::min(cut, (split_group + capacities[kGlobal] * (Wide{3} * range.most_h + 6)) * g.min);
  bounds.cut_per_host = cut * Rational(2, bounds.nodes.min - 1);
  return bounds;
}

}  // namespace topofront
