#include "families/trees/fat_tree_space.hpp"

#include <algorithm>
#include <map>
#include "families/bounds/listed_sizes.hpp"
#include "families/bounds/port_budget.hpp"
#include "families/trees/leaf_switch.hpp"

namespace topofront {
namespace {

/// Which numbers of top switches a search tries. Each function takes the tree with the fewest.
class SpineChoice {
 public:
  explicit SpineChoice(const Space& space) : space_(space), is_listed_(space.range(kTreeSpines).is_set()) {
    const Range& wiring = space.range(kTreeWiring);
    wants_fewest_ = names_wiring(wiring, "fewest") || !wiring.is_set();
    wants_even_ = names_wiring(wiring, "even");
    takes_any_ = is_listed_ && (wiring.is_any() || !wiring.is_set());
  }

  [[nodiscard]] bool adds_spines() const { return is_listed_ || wants_even_; }
  [[nodiscard]] FatTreeLayout narrowest(const FatTreeLayout& tree) const {
    return wants_fewest_ ? tree : tree.with_tops(tree.even_tops());
  }
  [[nodiscard]] FatTreeLayout widest(const FatTreeLayout& tree) const {
    return tree.with_tops(is_listed_ ? tree.most_tops() : (wants_even_ ? tree.even_tops() : tree.tops()));
  }
  [[nodiscard]] bool takes(const FatTreeLayout& tree, Count tops) const {
    if (tops < tree.tops() || (is_listed_ && !space_.allows(kTreeSpines, tree.with_tops(tops).spines())))
      return false;
    return takes_any_ || (wants_fewest_ && tops == tree.tops()) ||
           (wants_even_ && (is_listed_ ? tree.most_tops() % tops == 0 : tops == tree.even_tops()));
  }

 private:
  const Space& space_;
  bool is_listed_;
  bool wants_fewest_;
  bool wants_even_;
  bool takes_any_;
};

/// The trees of one k, number of levels and taper.
class TreeSizes {
 public:
  TreeSizes(Space& space, Count k, Count levels, Count uplinks)
      : space_(space),
        k_(k),
        levels_(levels),
        uplinks_(uplinks),
        most_(find_most()),
        fewest_(find_fewest()) {}

  [[nodiscard]] FatTreeLayout layout(Count leaves) const { return {k_, levels_, leaves, uplinks_}; }

  /// The most leaves that the constraints allow with p endpoints on each.
  [[nodiscard]] Count most(Count p) const { return std::min(most_, space_.envelope().endpoints.max / p); }
  /// The fewest.
  [[nodiscard]] Count fewest(Count p) const {
    return std::max(fewest_, ceil_div(space_.envelope().endpoints.min, p));
  }

 private:
  [[nodiscard]] Count find_most() const {
    return space_.largest(
        "leaves",
        [&](Count leaves) {
          return leaves <= FatTreeLayout::capacity(k_, levels_) &&
                 links(leaves) <= space_.envelope().links.max &&
                 space_.admits({.nodes = SpineChoice(space_).narrowest(layout(leaves)).nodes(),
                                .degree = levels_ > 2 ? k_ : uplinks_,
                                .hosts = leaves,
                                .host_degree = uplinks_});
        },
        least_leaves(k_, levels_));
  }

  [[nodiscard]] Count find_fewest() const {
    const Envelope& envelope = space_.envelope();
    const auto too_small = [&](Count leaves) {
      return leaves <= FatTreeLayout::capacity(k_, levels_) &&
             (SpineChoice(space_).widest(layout(leaves)).nodes() < envelope.nodes.min ||
              links(leaves) < envelope.links.min);
    };
    return space_.largest("leaves", too_small, least_leaves(k_, levels_)) + 1;
  }

  [[nodiscard]] Wide links(Count leaves) const { return layout(leaves).degrees().links; }

  Space& space_;
  Count k_;
  Count levels_;
  Count uplinks_;
  Count most_;
  Count fewest_;
};

/// Nodes and links only grow with the leaves and the uplinks.
RangeBounds tree_bounds(const RangeWalk& walk, Count k, Count levels, const Interval& uplinks,
                        const Interval& leaves) {
  const FatTreeLayout least(k, levels, leaves.min, uplinks.min);
  const FatTreeLayout most(k, levels, leaves.max, uplinks.max);
  const SpineChoice spines(walk.space());
  Makeup makeup = least.makeup(true);
  // However many top switches there are, each has a link to every switch below it.
  Count& top_degree = makeup.others.back().degree;
  if (spines.adds_spines()) top_degree = least.level(least.top() - 1).width;
  return {.nodes = {least.nodes(),
                    spines.adds_spines() ? most.with_tops(most.most_tops()).nodes() : most.nodes()},
          .hosts = leaves,
          .links = {static_cast<Count>(least.degrees().links), static_cast<Count>(most.degrees().links)},
          .degree = levels > 2 ? k : std::max(uplinks.min, top_degree),
          .host_degree = uplinks.min,
          .paths = least.least_paths(),
          .cut_per_host = walk.capacities()[0] * uplinks.max,
          .p = {1, k - uplinks.min},
          .default_p = {k / 2, k / 2},
          .makeup = makeup};
}

/// Two levels of smaller switches may be wired the same, and are then listed for the p that they can take.
Count least_new_p(const Space& space, const FatTreeLayout& tree) {
  const Count smaller = 2 * tree.half() - 2;
  const Count leaves = tree.level(0).width;
  const Count uplinks = tree.level(0).up;
  const bool is_repeat = tree.top() == 1 && space.selection().p.is_set() && space.allows(kTreeK, smaller) &&
                         leaves <= smaller && 2 * uplinks <= smaller &&
                         SpineChoice(space).takes({smaller, 2, leaves, uplinks}, tree.tops());
  return is_repeat ? smaller - uplinks + 1 : 1;
}

void each_spines(Space& space, const FatTreeLayout& fewest, const Interval& p) {
  const SpineChoice choice(space);
  for (Count tops = choice.narrowest(fewest).tops(), most = choice.widest(fewest).tops(); tops <= most;
       ++tops) {
    if (!choice.takes(fewest, tops)) continue;
    const FatTreeLayout tree = fewest.with_tops(tops);
    const Count least_p = std::max(p.min, least_new_p(space, tree));
    if (least_p > p.max) continue;
    space.offer(fat_tree_arguments(tree), {least_p, p.max});
  }
}

void each_size(RangeWalk& walk, Count k, Count levels, Count uplinks) {
  Space& space = walk.space();
  std::vector<Count> ps = space.p_values(k / 2, uplinks, 2);
  std::erase_if(ps, [&](Count p) { return p > k - uplinks; });
  if (ps.empty()) return;
  const TreeSizes sizes(space, k, levels, uplinks);
  const Interval window{sizes.fewest(ps.back()), sizes.most(ps.front())};
  if (window.min > window.max) return;
  const auto offer = [=](Space& to, Count leaves, const Interval& p) {
    each_spines(to, {k, levels, leaves, uplinks}, p);
  };
  const auto in_steps_of = [=](Count step) {
    return Loop{
        [=](RangeWalk& inner, Count steps) {
          offer(inner.space(), steps * step, {1, k - uplinks});
        },
        [=](const RangeWalk& inner, const Interval& steps) {
          return tree_bounds(inner, k, levels, {uplinks, uplinks}, {steps.min * step, steps.max * step});
        },
        true};
  };
  if (levels == 2 || space.range(kTreeLeaves).is_set())
    return walk.each(
        kTreeLeaves, [&](Count trial) { return trial <= window.max; }, window.min, in_steps_of(1));
  space.note(
      "fattree: with 3 or 4 levels, only whole pods and the fewest leaves that the constraints allow are "
      "tried (and the most, if size is "
      "maximized); leaves = \"any\" tries all");
  const Count pod = pow_capped(k / 2, levels - 2);
  walk.each("leaves", {ceil_div(window.min, pod), window.max / pod}, in_steps_of(pod));
  std::map<Count, Interval> ends;
  for (const Count p : ps) {
    const Count fewest = sizes.fewest(p);
    const Count most = sizes.most(p);
    for (const Count leaves : {fewest, space.envelope().rewards_size ? most : fewest}) {
      if (fewest <= most && leaves % pod != 0) ends.try_emplace(leaves, Interval{p, p}).first->second.max = p;
    }
  }
  const auto listed = list_sizes(ends);
  const auto bounds = [=](const RangeWalk& inner, const Interval& places) {
    RangeBounds range = tree_bounds(inner, k, levels, {uplinks, uplinks}, sizes_at(*listed, places));
    range.p = p_at(*listed, places);
    return range;
  };
  walk.each(
      "leaves", {0, std::ssize(*listed) - 1},
      {[=](RangeWalk& inner, Count i) { offer(inner.space(), (*listed)[i].first, (*listed)[i].second); },
       bounds, true});
}

void each_taper(RangeWalk& walk, Count k) {
  if (k % 2 == 1) return;
  Space& space = walk.space();
  for (const Count levels :
       space.values(kTreeLevels, [&](Count trial) { return space.admits({.diameter = 2 * (trial - 1)}); })) {
    const auto bounds = [=](const RangeWalk& inner, const Interval& uplinks) {
      const Count least = least_leaves(k, levels);
      const Count most =
          std::max(least, std::min(FatTreeLayout::capacity(k, levels), most_hosts(inner.space())));
      const Count needed = ceil_div(inner.space().envelope().endpoints.min, k - uplinks.min);
      return tree_bounds(inner, k, levels, uplinks, {std::clamp(needed, least, most), most});
    };
    each_uplinks(walk, kTreeUplinks, k,
                 {[=](RangeWalk& inner, Count uplinks) { each_size(inner, k, levels, uplinks); }, bounds});
  }
}

}  // namespace

bool names_wiring(const Range& wiring, const std::string& word) {
  return wiring.is_any() || std::ranges::count(wiring.items(), Argument(word)) > 0;
}

Arguments fat_tree_arguments(const FatTreeLayout& tree) {
  const Count k = 2 * tree.half();
  const Count levels = tree.top() + 1;
  const FatTreeLayout fewest(k, levels, tree.level(0).width, tree.level(0).up);
  const auto unless = [](Count value, Count usual) { return value == usual ? Argument() : Argument(value); };
  return {k,
          levels,
          unless(tree.level(0).width, FatTreeLayout::capacity(k, levels)),
          unless(tree.level(0).up, tree.half()),
          unless(tree.spines(), fewest.spines()),
          {}};
}

void each_fat_tree(RangeWalk& walk) {
  const auto fits = [&](Count k) { return walk.space().admits({.host_degree = k / 2 - 1}); };
  walk.each(kTreeK, fits, 0, {each_taper});
}

}  // namespace topofront
