// Lists boxes as nested loops: one for each side, from the shortest up, so that each choice bounds all
// that follow; then one for each trunk.
#include <algorithm>
#include <set>

#include "families/products/box_bounds.hpp"
#include "families/products/sides.hpp"

namespace topofront {
namespace {

/// Small, as each loop keeps a copy.
class BoxWalk {
  /// Named values can spell one shape twice.
  using Seen = std::set<std::pair<std::vector<Count>, std::vector<Count>>>;

 public:
  BoxWalk(const Space& space, const BoxSearch& search, BoxOffer offer) : search_(search), offer_(offer) {
    if (search.trunks < 0) return;
    const Range& trunks = space.range(search.trunks);
    most_trunk_ = trunks.is_any() ? kUnbounded : 1;
    for (const Argument& item : trunks.items())
      most_trunk_ = std::max(most_trunk_, *std::max_element(item.list().begin(), item.list().end()));
  }

  void run(RangeWalk& walk) const {
    Space& space = walk.space();
    const std::vector<Argument>& named = space.range(search_.dims).items();
    if (named.empty()) {
      const auto fits = [&](Count n) { return space.admits(grown({.nodes = 1}, search_.least_side, n)); };
      for (const Count n : space.values(search_.n, fits)) choose_sides(walk, {}, n);
      return;
    }
    Seen seen;
    for (const Argument& dims : named) {
      const Box box = Box::of(dims);
      if (box.dimension() > 0 &&
          (!space.range(search_.n).is_set() || space.allows(search_.n, box.dimension())))
        with_trunks(walk, box, seen);
    }
  }

 private:
  [[nodiscard]] AtLeast grown(const AtLeast& so_far, Count side, Count times) const {
    const Count diameter = add_capped(so_far.diameter, mul_capped(line_diameter(search_.line, side), times));
    return {.nodes = mul_capped(so_far.nodes, pow_capped(side, times)),
            .degree = add_capped(so_far.degree, mul_capped(line_degree(search_.line, side), times)),
            .diameter = diameter,
            .mean_path = diameter / 3};
  }

  [[nodiscard]] AtLeast size_of(const std::vector<Count>& sides) const {
    AtLeast size{.nodes = 1};
    for (const Count side : sides) size = grown(size, side, 1);
    return size;
  }

  /// The longest side that can follow, if it and `left` - 1 more are that long.
  [[nodiscard]] Count longest(const Space& space, const AtLeast& so_far, Count shortest, Count from,
                              Count left) const {
    const Count limit = mul_capped(shortest, search_.most_aspect);
    return space.largest(
        "dims", [&](Count side) { return side <= limit && space.admits(grown(so_far, side, left)); }, from);
  }

  void choose_sides(RangeWalk& walk, const std::vector<Count>& rising, Count left) const {
    const Space& space = walk.space();
    const AtLeast so_far = size_of(rising);
    if (left == 0) {
      Seen seen;
      if (space.can_serve(so_far.nodes, so_far.degree))
        with_trunks(walk, {{rising.rbegin(), rising.rend()}, std::vector<Count>(rising.size(), 1)}, seen);
      return;
    }
    if (std::ssize(rising) + left > 60)
      throw InputError("the space reaches past the limit of 10^18 nodes; add a max on nodes, or on n");
    const Count from = rising.empty() ? search_.least_side : rising.back();
    const Interval sides{left > 1 ? from : std::max(from, ceil_div(space.envelope().nodes.min, so_far.nodes)),
                         longest(space, so_far, rising.empty() ? kUnbounded : rising[0], from, left)};
    const auto choose = [=, *this](RangeWalk& inner, Count side) {
      std::vector<Count> longer = rising;
      longer.push_back(side);
      choose_sides(inner, longer, left - 1);
    };
    const auto bounds = [=, *this](const RangeWalk& inner, const Interval& side) {
      std::vector<OpenAxis> axes;
      axes.reserve(rising.size() + left);
      for (const Count chosen : rising) axes.push_back({{chosen, chosen}, {1, most_trunk_}});
      axes.push_back({side, {1, most_trunk_}});
      // A later side is longest if those before it are as short as can be, and those after it no longer.
      for (Count before = 1; before < left; ++before) {
        const Count most = longest(inner.space(), grown(so_far, side.min, before),
                                   rising.empty() ? side.max : rising[0], side.min, left - before);
        axes.push_back({{side.min, std::max(side.min, most)}, {1, most_trunk_}});
      }
      return box_bounds(inner, search_.line, axes);
    };
    walk.each("dims", sides, {choose, bounds, left == 1 && most_trunk_ == 1});
  }

  void with_trunks(RangeWalk& walk, const Box& box, Seen& seen) const {
    Space& space = walk.space();
    if (most_trunk_ == kUnbounded) {
      const Box sorted = box.sorted();
      if (seen.emplace(sorted.sides, sorted.trunks).second)
        choose_trunks(walk, sorted, 0, size_of(sorted.sides));
      return;
    }
    const bool has_trunks = search_.trunks >= 0 && space.range(search_.trunks).is_set();
    if (!has_trunks && space.range(search_.dims).items().empty()) return offer_(space, box);
    for (const Argument& trunks : has_trunks ? space.range(search_.trunks).items() : Arguments(1)) {
      if (!box_objection(box.sides, {}, trunks).empty()) continue;
      const Box sorted = Box::of(box.sides, trunks).sorted();
      if (seen.emplace(sorted.sides, sorted.trunks).second) offer_(space, sorted);
    }
  }

  /// Along equal sides the trunks fall too.
  void choose_trunks(RangeWalk& walk, const Box& box, size_t axis, const AtLeast& so_far) const {
    Space& space = walk.space();
    if (axis == box.sides.size()) return offer_(space, box);
    const auto with = [so_far, side = box.sides[axis]](Count trunk) {
      return AtLeast{.nodes = so_far.nodes,
                     .degree = add_capped(so_far.degree, mul_capped(trunk - 1, side - 1))};
    };
    const Count most = axis > 0 && box.sides[axis] == box.sides[axis - 1] ? box.trunks[axis - 1] : kUnbounded;
    const Count last = space.largest("trunks", [&](Count trunk) {
      return trunk <= most && space.admits(with(trunk)) && space.can_serve(so_far.nodes, with(trunk).degree);
    });
    const auto choose = [=, *this](RangeWalk& inner, Count trunk) {
      Box chosen = box;
      chosen.trunks[axis] = trunk;
      choose_trunks(inner, chosen, axis + 1, with(trunk));
    };
    const auto bounds = [=, line = search_.line](const RangeWalk& inner, const Interval& trunk) {
      std::vector<OpenAxis> axes;
      axes.reserve(box.sides.size());
      for (size_t i = 0; i < box.sides.size(); ++i) {
        const Interval others{box.trunks[i], i < axis ? box.trunks[i] : kUnbounded};
        axes.push_back({{box.sides[i], box.sides[i]}, i == axis ? trunk : others});
      }
      return box_bounds(inner, line, axes);
    };
    walk.each("trunks", {1, last}, {choose, bounds, axis + 1 == box.sides.size()});
  }

  BoxSearch search_;
  BoxOffer offer_;
  Count most_trunk_ = 1;
};

}  // namespace

void each_box(RangeWalk& walk, const BoxSearch& search, BoxOffer offer) {
  BoxWalk(walk.space(), search, offer).run(walk);
}

}  // namespace topofront
