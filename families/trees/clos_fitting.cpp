// The trees that a search tries unless it is given ranges. Switches are as full as their ports allow, so a
// tree follows from its leaves, their uplinks, and the uplinks of the switches under the top.
#include <algorithm>

#include "families/trees/clos_space.hpp"

namespace topofront {
namespace {

/// The fewest top switches that take `uplinks` from each of so many switches, the same number from each.
TreeTier top_tier(Count children, Count uplinks, Count ports) {
  Count trunks = std::clamp<Count>(ports / children, 1, uplinks);
  while (uplinks % trunks != 0) --trunks;
  return {children, uplinks / trunks, trunks};
}

/// The trees of one height whose leaves have so many uplinks.
struct Fitting {
  Count ports;
  Count tiers;
  Count uplinks;

  [[nodiscard]] Count half() const { return ports / 2; }
  /// The leaves below each child of a switch under the top. Lower levels divide their ports evenly.
  [[nodiscard]] Count unit() const { return pow_capped(half(), tiers - 2); }
  [[nodiscard]] Count most_leaves(Count under) const {
    return tiers == 1 ? ports : ports * (ports - under) * unit();
  }
  [[nodiscard]] Count pods(Count leaves, Count under) const {
    return std::max<Count>(2, ceil_div(ceil_div(leaves, unit()), ports - under));
  }
  [[nodiscard]] Count children(Count leaves, Count pods) const {
    return std::max<Count>(2, ceil_div(ceil_div(leaves, unit()), pods));
  }

  /// The switches under the top have `children` links down and `under` up.
  [[nodiscard]] std::vector<TreeTier> tree(Count pods, Count children, Count under) const {
    if (tiers == 1) return {top_tier(pods, uplinks, ports)};
    std::vector<TreeTier> all(tiers - 1, {half(), half()});
    all.front().up = uplinks;
    all.back().down = children;
    all.push_back(top_tier(pods, under, ports));
    return all;
  }

  /// The smallest with so many leaves, in the fewest pods; none if the ports do not allow it. Without `under`
  /// it does not taper above the leaves.
  [[nodiscard]] std::vector<TreeTier> fitted(Count leaves, std::optional<Count> under) const {
    if (leaves > most_leaves(under.value_or(half()))) return {};
    if (tiers == 1) return tree(std::max<Count>(leaves, 2), 0, 0);
    const Count count = pods(leaves, under.value_or(half()));
    const Count each = children(leaves, count);
    return under >= each ? std::vector<TreeTier>() : tree(count, each, under.value_or(each));
  }
};

/// For trees of at least so many leaves and uplinks, and with uplinks under the top in that range.
RangeBounds fitted_bounds(const RangeWalk& walk, const Fitting& least, Count most_uplinks,
                          const Interval& leaves, const Interval& under) {
  const Count uplinks = least.uplinks;
  const Count fewest = std::max<Count>(leaves.min, 2);
  const Wide links = Wide{fewest} * uplinks;
  RangeBounds bounds{.hosts = {fewest, std::max(fewest, leaves.max)},
                     .degree = uplinks,
                     .paths = {2 * least.tiers, 2},
                     .cut_per_host = walk.capacities()[0] * most_uplinks,
                     .p = {1, least.ports - uplinks},
                     .default_p = {uplinks, most_uplinks},
                     .makeup = {.hosts = {fewest, uplinks}}};
  if (least.tiers == 1) {
    bounds.makeup.others[0] = {ceil_div(fewest * uplinks, least.ports), fewest, links};
    bounds.makeup.fans[0] = {links, fewest};
    bounds.links.min = fewest * uplinks;
  } else {
    const Count pods = least.pods(fewest, under.min);
    const Count spines = pods * uplinks * least.unit();
    const Count below = ceil_div(fewest, least.unit()) * least.unit() * uplinks;
    // The children are shared out over the fewest pods, so each has at least half of what it could.
    const Count children = std::max<Count>(2, std::min(ceil_div(fewest, 2 * least.unit()), least.half() / 2));
    bounds.makeup.others[0] = {spines, children + under.min, Wide{below} + Wide{spines} * under.min};
    bounds.makeup.others[1] = {ceil_div(spines * under.min, least.ports), pods, Wide{spines} * under.min};
    bounds.makeup.fans[0] = {links, least.tiers == 2 ? children : least.half()};
    if (least.tiers == 2) bounds.makeup.fans[1] = {Wide{spines} * under.min, pods, children};
    bounds.links.min = below * (least.tiers - 1) + spines * under.min;
    const Count near = std::min((least.ports - under.min) * least.unit(), fewest / 2);
    bounds.paths.mean = std::max<Rational>(2, Rational(Wide{2} * least.tiers * (fewest - near), fewest));
  }
  bounds.nodes.min = fewest + bounds.makeup.others[0].nodes + bounds.makeup.others[1].nodes;
  return bounds;
}

/// Trees with the fewest leaves that give the endpoints at each p.
class SizedTrees {
 public:
  SizedTrees(const Space& space, Count ports, Count tiers)
      : endpoints_(space.envelope().endpoints.min),
        ports_(ports),
        tiers_(tiers),
        is_p_free_(space.selection().p.is_set()),
        skips_whole_pods_(space.envelope().rewards_size),
        p_(is_p_free_ ? Interval{space.selection().p.next(endpoints_parameter(), 1),
                                 std::min(space.selection().p.last(endpoints_parameter()), ports - 1)}
                      : Interval{1, ports / 2}) {
    // A higher tree is for leaves that a lower one cannot join.
    p_.min = std::max(p_.min, ceil_div(endpoints_, with(1).most_leaves(is_p_free_ ? 1 : ports / 2)));
    if (tiers > 1)
      p_.max = std::min(p_.max, (endpoints_ - 1) / Fitting{ports, tiers - 1}.most_leaves(ports / 2));
  }

  void each_p(RangeWalk& walk) const {
    const auto bounds = [*this](const RangeWalk& inner, const Interval& p) {
      return bounds_of(inner, p, is_p_free_ ? Interval{1, most_uplinks(p.min)} : p, {1, ports_ / 2});
    };
    walk.each("p", p_, {[*this](RangeWalk& inner, Count p) { each_uplinks(inner, p); }, bounds});
  }

 private:
  [[nodiscard]] Fitting with(Count uplinks) const { return {ports_, tiers_, uplinks}; }
  [[nodiscard]] Count leaves(Count p) const { return ceil_div(endpoints_, p); }
  [[nodiscard]] Count most_uplinks(Count p) const { return std::min(ports_ / 2, ports_ - p); }

  [[nodiscard]] RangeBounds bounds_of(const RangeWalk& walk, const Interval& p, const Interval& uplinks,
                                      const Interval& under) const {
    // Equal pods add fewer children than there are pods.
    const Count most = tiers_ == 1 ? leaves(p.min) : leaves(p.min) + (ports_ + 4) * with(1).unit();
    RangeBounds bounds = fitted_bounds(walk, with(uplinks.min), uplinks.max, {leaves(p.max), most}, under);
    bounds.p.min = p.min;
    return bounds;
  }

  void each_uplinks(RangeWalk& walk, Count p) const {
    const auto bounds = [*this, p](const RangeWalk& inner, const Interval& uplinks) {
      return bounds_of(inner, {p, p}, uplinks, {1, ports_ / 2});
    };
    walk.each("up", is_p_free_ ? Interval{1, most_uplinks(p)} : Interval{p, p},
              {[*this, p](RangeWalk& inner, Count uplinks) { each_taper(inner, p, uplinks); }, bounds,
               tiers_ == 1 || !is_p_free_});
  }

  void each_taper(RangeWalk& walk, Count p, Count uplinks) const {
    offer(walk.space(), p, uplinks, {});
    if (tiers_ == 1 || !is_p_free_) return;
    const auto bounds = [*this, p, uplinks](const RangeWalk& inner, const Interval& under) {
      RangeBounds range = bounds_of(inner, {p, p}, {uplinks, uplinks}, under);
      range.cut_per_host = std::min(*range.cut_per_host, tapered_cut(inner, p, uplinks, under));
      return range;
    };
    walk.each(
        "up", {1, ports_ / 2},
        {[*this, p, uplinks](RangeWalk& inner, Count under) { offer(inner.space(), p, uplinks, under); },
         bounds, true});
  }

  /// The cut above whole pods, and for an odd number of them the uplinks of the leaves of half a pod.
  [[nodiscard]] Rational tapered_cut(const RangeWalk& walk, Count p, Count uplinks,
                                     const Interval& under) const {
    const Fitting fitting = with(uplinks);
    const Count fewest_pods = fitting.pods(leaves(p), under.min);
    const Count most_pods = fitting.pods(leaves(p), under.max);
    const Rational above = walk.capacities()[1] * Rational(under.max, fitting.children(leaves(p), most_pods));
    const bool is_even = fewest_pods == most_pods && most_pods % 2 == 0;
    const Rational leaf = std::max(walk.capacities()[0], walk.capacities()[1]);
    return (is_even ? above : above + leaf / fewest_pods) * uplinks;
  }

  /// A tree is offered once, at the least p that leads to it.
  void offer(Space& space, Count p, Count uplinks, std::optional<Count> under) const {
    const std::vector<TreeTier> tiers = with(uplinks).fitted(leaves(p), under);
    if (tiers.empty() || !admits_tree(space, TreeLayout(tiers))) return;
    const Count children = tiers_ == 1 ? 0 : tiers[tiers_ - 2].down;
    if (skips_whole_pods_ && (tiers_ == 1 || children + under.value_or(ports_ / 2) == ports_)) return;
    if (is_p_free_ && p > p_.min && with(uplinks).fitted(leaves(p - 1), under) == tiers) return;
    space.offer(clos_arguments(tiers), {p, is_p_free_ ? ports_ - uplinks : p});
  }

  Count endpoints_;
  Count ports_;
  Count tiers_;
  bool is_p_free_;
  bool skips_whole_pods_;
  Interval p_;
};

/// Trees of any number of pods that are full.
void each_pod_count(RangeWalk& walk, const Fitting& fitting, Count under) {
  const Count children = fitting.ports - under;
  const Count each = fitting.tiers == 1 ? 1 : children * fitting.unit();
  const Space& space = walk.space();
  const Interval p = space.selection().p.is_set() ? Interval{1, fitting.ports - fitting.uplinks}
                                                  : Interval{fitting.uplinks, fitting.uplinks};
  const auto fits = [&](Count pods) {
    return pods <= fitting.ports && admits_tree(space, TreeLayout(fitting.tree(pods, children, under)));
  };
  const auto bounds = [=](const RangeWalk& inner, const Interval& pods) {
    return fitted_bounds(inner, fitting, fitting.uplinks, {pods.min * each, pods.max * each}, {under, under});
  };
  const auto offer = [=](RangeWalk& inner, Count pods) {
    inner.space().offer(clos_arguments(fitting.tree(pods, children, under)), p);
  };
  const Count needed = ceil_div(space.envelope().endpoints.min, each * p.max);
  walk.each("down", {std::max<Count>(2, needed), space.largest("down", fits, 2)}, {offer, bounds, true});
}

void each_whole_tree(RangeWalk& walk, Count ports, Count tiers) {
  const bool tapers = tiers > 1 && walk.space().selection().p.is_set();
  const Interval leaves{tiers == 1 ? 2 : ports, Fitting{ports, tiers}.most_leaves(1)};
  const auto each_taper = [=](RangeWalk& outer, Count uplinks) {
    const Fitting fitting{ports, tiers, uplinks};
    const auto bounds = [=](const RangeWalk& inner, const Interval& under) {
      return fitted_bounds(inner, fitting, uplinks, leaves, under);
    };
    outer.each("up", {tapers ? 1 : ports / 2, ports / 2},
               {[=](RangeWalk& inner, Count under) { each_pod_count(inner, fitting, under); }, bounds});
  };
  const auto bounds = [=](const RangeWalk& inner, const Interval& uplinks) {
    return fitted_bounds(inner, {ports, tiers, uplinks.min}, uplinks.max, leaves, {1, ports / 2});
  };
  walk.each("up", {1, ports / 2}, {each_taper, bounds});
}

}  // namespace

void each_fitted_tree(RangeWalk& walk) {
  Space& space = walk.space();
  const Envelope& envelope = space.envelope();
  const Count ports = std::min({envelope.max_radix, envelope.max_degree, kMostClosPorts}) / 2 * 2;
  if (ports < 4) return;
  space.note(
      "clos: only trees with the fewest switches for each p and taper are tried; give down or up a list, or "
      "\"any\", for others");
  for (Count tiers = 1; tiers <= 3 && space.admits({.diameter = 2 * tiers}); ++tiers) {
    if (envelope.endpoints.min > 0) SizedTrees(space, ports, tiers).each_p(walk);
    if (envelope.endpoints.min == 0 || envelope.rewards_size) each_whole_tree(walk, ports, tiers);
  }
}

}  // namespace topofront
