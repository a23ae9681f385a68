// The fat tree family: which folded Clos networks (clos.hpp) exist, and which a search tries.
#include <algorithm>
#include <map>

#include "families/bounds/port_budget.hpp"
#include "families/trees/clos.hpp"
#include "families/trees/leaf_switch.hpp"

namespace topofront {
namespace {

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

  /// With fewer leaves the top level would join a single switch.
  static Count least_leaves(Count k, Count levels) { return pow_capped(k / 2, levels - 2) + 1; }

  [[nodiscard]] ClosLayout layout(Count leaves) const { return {k_, levels_, leaves, uplinks_}; }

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
          return leaves <= ClosLayout::capacity(k_, levels_) &&
                 links(leaves) <= space_.envelope().links.max &&
                 space_.admits({.nodes = layout(leaves).nodes(),
                                .degree = levels_ > 2 ? k_ : uplinks_,
                                .hosts = leaves,
                                .host_degree = uplinks_});
        },
        least_leaves(k_, levels_));
  }

  [[nodiscard]] Count find_fewest() const {
    const Envelope& envelope = space_.envelope();
    const auto too_small = [&](Count leaves) {
      return leaves <= ClosLayout::capacity(k_, levels_) &&
             (layout(leaves).nodes() < envelope.nodes.min || links(leaves) < envelope.links.min);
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
  const ClosLayout least(k, levels, leaves.min, uplinks.min);
  const ClosLayout most(k, levels, leaves.max, uplinks.max);
  const Makeup makeup = least.makeup(true);
  return {.nodes = {least.nodes(), most.nodes()},
          .hosts = leaves,
          .links = {static_cast<Count>(least.degrees().links), static_cast<Count>(most.degrees().links)},
          .degree = levels > 2 ? k : std::max(uplinks.min, makeup.others.back().degree),
          .host_degree = uplinks.min,
          .paths = least.least_paths(),
          .cut_per_host = walk.capacities()[0] * uplinks.max,
          .p = {1, k - uplinks.min},
          .default_p = {k / 2, k / 2},
          .makeup = makeup};
}

class FatTreeFamily : public RangedFamily {
  enum { kK, kLevels, kLeaves, kUplinks };

 public:
  FatTreeFamily()
      : RangedFamily({.name = "fattree",
                      .summary = "a folded Clos network of k-port switches; only its leaves host endpoints",
                      .parameters = {ports_parameter(),
                                     {.name = "levels", .help = "levels of switches", .min = 2, .max = 4},
                                     {.name = "leaves",
                                      .help = "leaf switches; as many as fit unless given",
                                      .min = 2,
                                      .role = Parameter::Role::optional},
                                     uplinks_parameter()},
                      .example = "fattree:k=8,levels=3",
                      .default_p = "k/2",
                      .link_classes = {"leaf", "core"}}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (std::string why = leaf_objection(given[kK], given[kUplinks]); !why.empty()) return why;
    if (!given[kK].is_set() || !given[kLevels].is_set() || !given[kLeaves].is_set()) return "";
    const Count k = given[kK].integer();
    const Count levels = given[kLevels].integer();
    const Interval possible{TreeSizes::least_leaves(k, levels), ClosLayout::capacity(k, levels)};
    if (possible.holds(given[kLeaves].integer())) return "";
    return fmt::format("{} levels of {}-port switches join {} to {} leaves; change leaves or levels", levels,
                       k, possible.min, possible.max);
  }

  [[nodiscard]] Arguments implied(Arguments given) const override {
    const Count k = given[kK].integer();
    return {k, given[kLevels], given[kLeaves].integer_or(ClosLayout::capacity(k, given[kLevels].integer())),
            given[kUplinks].integer_or(k / 2)};
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    const Arguments usual = implied({given[kK], given[kLevels], {}, {}});
    for (const int parameter : {kLeaves, kUplinks}) {
      if (given[parameter] == usual[parameter]) given[parameter] = {};
    }
    return given;
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    const Arguments all = implied(arguments);
    return std::make_unique<Clos>(ClosLayout(all[kK].integer(), all[kLevels].integer(),
                                             all[kLeaves].integer(), all[kUplinks].integer()));
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    const auto fits = [&](Count k) { return walk.space().admits({.host_degree = k / 2 - 1}); };
    walk.each(kK, fits, 0, {[this](RangeWalk& inner, Count k) { each_taper(inner, k); }});
  }

 private:
  void each_taper(RangeWalk& walk, Count k) const {
    if (k % 2 == 1) return;
    Space& space = walk.space();
    for (const Count levels :
         space.values(kLevels, [&](Count trial) { return space.admits({.diameter = 2 * (trial - 1)}); })) {
      const auto bounds = [=](const RangeWalk& inner, const Interval& uplinks) {
        const Count least = TreeSizes::least_leaves(k, levels);
        const Count most =
            std::max(least, std::min(ClosLayout::capacity(k, levels), most_hosts(inner.space())));
        const Count needed = ceil_div(inner.space().envelope().endpoints.min, k - uplinks.min);
        return tree_bounds(inner, k, levels, uplinks, {std::clamp(needed, least, most), most});
      };
      each_uplinks(
          walk, kUplinks, k,
          {[=, this](RangeWalk& inner, Count uplinks) { each_size(inner, k, levels, uplinks); }, bounds});
    }
  }

  void each_size(RangeWalk& walk, Count k, Count levels, Count uplinks) const {
    Space& space = walk.space();
    std::vector<Count> ps = space.p_values(k / 2, uplinks, 2);
    std::erase_if(ps, [&](Count p) { return p > k - uplinks; });
    if (ps.empty()) return;
    const TreeSizes sizes(space, k, levels, uplinks);
    const Interval window{sizes.fewest(ps.back()), sizes.most(ps.front())};
    if (window.min > window.max) return;
    const auto offer = [=, this](Space& to, Count leaves, Interval p) {
      p.min = std::max(p.min, least_new_p(to, k, levels, leaves, uplinks));
      if (p.min <= p.max) to.offer(canonical({k, levels, leaves, uplinks}), p);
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
    if (levels == 2 || space.range(kLeaves).is_set())
      return walk.each(
          kLeaves, [&](Count trial) { return trial <= window.max; }, window.min, in_steps_of(1));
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
        if (fewest <= most && leaves % pod != 0)
          ends.try_emplace(leaves, Interval{p, p}).first->second.max = p;
      }
    }
    const auto listed =
        std::make_shared<const std::vector<std::pair<Count, Interval>>>(ends.begin(), ends.end());
    const auto bounds = [=](const RangeWalk& inner, const Interval& places) {
      RangeBounds range = tree_bounds(inner, k, levels, {uplinks, uplinks},
                                      {(*listed)[places.min].first, (*listed)[places.max].first});
      range.p = (*listed)[places.min].second;
      for (Count i = places.min; i <= places.max; ++i)
        range.p = {std::min(range.p.min, (*listed)[i].second.min),
                   std::max(range.p.max, (*listed)[i].second.max)};
      return range;
    };
    walk.each(
        "leaves", {0, std::ssize(*listed) - 1},
        {[=](RangeWalk& inner, Count i) { offer(inner.space(), (*listed)[i].first, (*listed)[i].second); },
         bounds, true});
  }

  /// Two levels of smaller switches may be wired the same, and are then listed for the p that they can take.
  static Count least_new_p(const Space& space, Count k, Count levels, Count leaves, Count uplinks) {
    const Count smaller = k - 2;
    const bool is_repeat = levels == 2 && space.selection().p.is_set() && space.allows(kK, smaller) &&
                           leaves <= smaller && 2 * uplinks <= smaller &&
                           ceil_div(leaves * uplinks, smaller) == ceil_div(leaves * uplinks, k);
    return is_repeat ? smaller - uplinks + 1 : 1;
  }
};

}  // namespace

std::shared_ptr<const Family> fattree_family() { return std::make_shared<FatTreeFamily>(); }

}  // namespace topofront
