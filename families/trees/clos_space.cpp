#include "families/trees/clos_space.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace topofront {
namespace {

constexpr std::array kTierFields = {&TreeTier::down, &TreeTier::up, &TreeTier::trunks};
constexpr std::array<std::string_view, 3> kTierNames = {"down", "up", "trunks"};
constexpr Count kMostOpenTiers = 3;

/// A tree with some numbers still open, which stand at their least. They are filled in one by one.
struct OpenTree {
  struct Gap {
    size_t tier;
    int parameter;
  };

  std::vector<TreeTier> tiers;
  std::vector<Gap> gaps;  // the last is next

  [[nodiscard]] OpenTree with(Count value) const {
    OpenTree next = *this;
    next.tiers[gaps.back().tier].*kTierFields[gaps.back().parameter] = value;
    next.gaps.pop_back();
    return next;
  }
  [[nodiscard]] bool lacks(int parameter) const {
    return std::ranges::count(gaps, parameter, &Gap::parameter) > 0;
  }
};

RangeBounds open_bounds(const RangeWalk& walk, const OpenTree& tree, const Interval& values) {
  const OpenTree most = tree.with(values.max);
  const TreeLayout least(tree.with(values.min).tiers);
  const Degrees degrees = least.degrees();
  RangeBounds bounds{.nodes = {least.nodes()},
                     .hosts = {least.hosts()},
                     .links = {static_cast<Count>(std::min<Wide>(degrees.links, kUnbounded))},
                     .degree = degrees.highest,
                     .host_degree = degrees.highest_at_host,
                     .paths = {2 * least.top(), 2},
                     .default_p = {least.uplinks(0)},
                     .makeup = least.makeup()};
  if (most.lacks(kClosDown)) return bounds;
  const TreeLayout largest(most.tiers);
  bounds.hosts.max = largest.hosts();
  if (!tree.lacks(kClosDown) && least.nodes() <= kMaxNodes) bounds.paths = least.paths();
  if (std::ranges::count(most.gaps, 0U, &OpenTree::Gap::tier) > 0) return bounds;
  bounds.cut_per_host = walk.capacities()[0] * largest.uplinks(0);
  bounds.default_p.max = largest.uplinks(0);
  return bounds;
}

void fill_in(RangeWalk& walk, const OpenTree& tree) {
  Space& space = walk.space();
  const TreeLayout least(tree.tiers);
  if (!admits_tree(space, least) ||
      (!tree.lacks(kClosDown) && !space.can_serve(least.hosts(), least.uplinks(0))))
    return;
  if (tree.gaps.empty()) return space.offer(clos_arguments(tree.tiers));
  const auto [tier, parameter] = tree.gaps.back();
  const Count first = tree.tiers[tier].*kTierFields[parameter];
  const auto fits = [&](Count value) {
    return value <= kMostClosPorts && admits_tree(space, TreeLayout(tree.with(value).tiers));
  };
  walk.each(
      kTierNames[parameter], {first, space.largest("", fits, first)},
      {[tree](RangeWalk& inner, Count value) { fill_in(inner, tree.with(value)); },
       [tree](const RangeWalk& inner, const Interval& values) { return open_bounds(inner, tree, values); },
       tree.gaps.size() == 1});
}

/// The lists of that length that a parameter takes. An empty one stands for all.
std::set<std::vector<Count>> lists_of(const Space& space, int parameter, size_t length) {
  const Range& range = space.range(parameter);
  if (parameter == kClosTrunks && !range.is_set()) return {std::vector<Count>(length, 1)};
  if (range.items().empty()) return {{}};
  std::set<std::vector<Count>> lists;
  for (const Argument& item : range.items()) {
    if (item.list().size() == length) lists.insert(item.list());
    if (item.list().size() == 1 && parameter == kClosTrunks) lists.emplace(length, item.list()[0]);
  }
  return lists;
}

/// The children are settled first, as they give the size, and then each tier's links from the leaves up.
OpenTree open_tree(const std::array<const std::vector<Count>*, 3>& lists, size_t length) {
  OpenTree tree{std::vector<TreeTier>(length), {}};
  const auto take = [&](size_t tier, int parameter) {
    if (lists[parameter]->empty()) return tree.gaps.push_back({tier, parameter});
    tree.tiers[tier].*kTierFields[parameter] = (*lists[parameter])[tier];
  };
  for (size_t tier = 0; tier < length; ++tier) take(tier, kClosDown);
  for (size_t tier = 0; tier < length; ++tier) {
    take(tier, kClosTrunks);
    take(tier, kClosUp);
  }
  std::ranges::reverse(tree.gaps);
  return tree;
}

}  // namespace

Arguments clos_arguments(const std::vector<TreeTier>& tiers) {
  Arguments arguments;
  for (const auto field : kTierFields) {
    std::vector<Count> list;
    list.reserve(tiers.size());
    for (const TreeTier& tier : tiers) list.push_back(tier.*field);
    arguments.emplace_back(std::move(list));
  }
  if (std::ranges::count(tiers, 1, &TreeTier::trunks) == std::ssize(tiers)) arguments[kClosTrunks] = {};
  return arguments;
}

bool admits_tree(const Space& space, const TreeLayout& tree) {
  const Degrees degrees = tree.degrees();
  return degrees.links <= space.envelope().links.max &&
         space.admits({.nodes = tree.nodes(),
                       .degree = degrees.highest,
                       .diameter = 2 * tree.top(),
                       .hosts = tree.hosts(),
                       .host_degree = degrees.highest_at_host});
}

void each_listed_tree(RangeWalk& walk) {
  const Space& space = walk.space();
  std::set<size_t> lengths;
  for (Count length = 1; length <= kMostOpenTiers; ++length) lengths.insert(length);
  for (const Range& range : space.selection().ranges) {
    for (const Argument& item : range.items()) lengths.insert(item.list().size());
  }
  for (const size_t length : lengths) {
    for (const std::vector<Count>& down : lists_of(space, kClosDown, length)) {
      for (const std::vector<Count>& up : lists_of(space, kClosUp, length)) {
        for (const std::vector<Count>& trunks : lists_of(space, kClosTrunks, length)) {
          walk.space().step();
          fill_in(walk, open_tree({&down, &up, &trunks}, length));
        }
      }
    }
  }
}

}  // namespace topofront
