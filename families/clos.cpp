// The generalized fat tree (even_tree.hpp), which may taper at any level.
#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "engine/design/family_traits.hpp"
#include "families/trees/clos_space.hpp"
#include "families/trees/fat_tree_space.hpp"

namespace topofront {
namespace {

constexpr size_t kMostTiers = 8;
constexpr Count kMostLinksAtSwitch = 20'000;

std::vector<TreeTier> tiers_of(const Arguments& given) {
  std::vector<TreeTier> tiers;
  const std::vector<Count> trunks =
      given[kClosTrunks].is_set() ? given[kClosTrunks].list() : std::vector<Count>{1};
  for (const Count down : given[kClosDown].list())
    tiers.push_back({down, given[kClosUp].list()[tiers.size()], trunks[tiers.size() % trunks.size()]});
  return tiers;
}

/// A search of fat trees has it, for each p that fits, if some k gives the same levels and the same top.
Count least_p_beside_fat_trees(const Arguments& arguments, const Interval& p, const Selection& fat_trees) {
  if (std::any_of(fat_trees.ranges.begin(), fat_trees.ranges.begin() + kTreeWiring,
                  std::mem_fn(&Range::is_set)))
    return p.min;
  const TreeLayout tree(tiers_of(arguments));
  const Count uplinks = tree.uplinks(0);
  const Count least_k = std::max({Count{4}, 2 * uplinks, tree.degree(tree.top()), uplinks + p.min});
  for (Count k = (uplinks + p.max) / 2 * 2; k >= least_k; k -= 2) {
    bool has_levels = true;
    for (Count level = 1; level < tree.top(); ++level)
      has_levels = has_levels && tree.degree(level) == k && 2 * tree.uplinks(level) == k;
    if (!has_levels) continue;
    const FatTreeLayout fat(k, tree.top() + 1, tree.hosts(), uplinks);
    const bool asks_even = names_wiring(fat_trees.ranges[kTreeWiring], "even");
    if ((asks_even ? fat.even_tops() : fat.tops()) == tree.tier(tree.top() - 1).up) return k - uplinks + 1;
  }
  return p.min;
}

Parameter tier_list(std::string name, std::string help, Count least, Parameter::Role role) {
  return {.name = std::move(name),
          .help = std::move(help),
          .min = least,
          .max = kMostLinksAtSwitch,
          .role = role,
          .kind = Parameter::Kind::list};
}

class ClosFamily : public RangedFamily, public HasTraits {
 public:
  ClosFamily()
      : RangedFamily(
            {.name = "clos",
             .summary = "an evenly wired tree that may taper at any level; only its leaves host endpoints",
             .parameters = {tier_list("down", "the children of a switch, for each level above the leaves", 2,
                                      Parameter::Role::required),
                            tier_list("up", "the parents of a switch, for each level from the leaves", 1,
                                      Parameter::Role::required),
                            tier_list("trunks", "parallel links to each parent: per level, or one for all", 1,
                                      Parameter::Role::optional)},
             .example = "clos:down=8x4,up=8x2,trunks=1x2",
             .default_p = "a leaf's uplinks",
             .link_classes = {"leaf", "core"}}) {}

  [[nodiscard]] FamilyTraits traits() const override {
    return {.is_late = true, .twin = "fattree", .least_own_p = least_p_beside_fat_trees};
  }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    size_t tiers = 0;
    for (const int parameter : {kClosDown, kClosUp, kClosTrunks}) {
      const size_t length = given[parameter].is_set() ? given[parameter].list().size() : 0;
      if (length == 0 || (parameter == kClosTrunks && length == 1)) continue;
      if (length > kMostTiers)
        return fmt::format("a tree has at most {} levels above its leaves; shorten the lists", kMostTiers);
      if (tiers > 0 && length != tiers)
        return fmt::format(
            "{} has a length of {}, and the list before it of {}; give each one number per level above the "
            "leaves",
            info().parameters[parameter].name, length, tiers);
      tiers = length;
    }
    if (!given[kClosDown].is_set() || !given[kClosUp].is_set()) return "";
    const Count most = TreeLayout(tiers_of(given)).degrees().highest;
    return most <= kMostLinksAtSwitch
               ? ""
               : fmt::format("a switch would have {} links, past the limit of 20,000; lower trunks", most);
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    return clos_arguments(tiers_of(given));
  }

  [[nodiscard]] Arguments implied(Arguments given) const override {
    if (!given[kClosTrunks].is_set())
      given[kClosTrunks] = std::vector<Count>(given[kClosDown].list().size(), 1);
    return given;
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<EvenTree>(TreeLayout(tiers_of(arguments)));
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    if (std::ranges::any_of(walk.space().selection().ranges, &Range::is_set)) return each_listed_tree(walk);
    each_fitted_tree(walk);
  }
};

}  // namespace

std::shared_ptr<const Family> clos_family() { return std::make_shared<ClosFamily>(); }

}  // namespace topofront
