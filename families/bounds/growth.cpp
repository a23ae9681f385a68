#include "families/bounds/growth.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/graph/moore.hpp"

namespace topofront {
namespace {

constexpr Count kMostSearchedNodes = 100'000;

RangeBounds bounds_between(const Extent& first, const Extent& last) {
  const auto links = [](const Extent& extent) {
    return static_cast<Count>(std::min<Wide>(extent.degrees.links, kUnbounded));
  };
  const Paths moore = moore_paths(first.outline.hosts, last.degrees.highest);
  return {.nodes = {first.outline.nodes, last.outline.nodes},
          .hosts = {first.outline.hosts, last.outline.hosts},
          .links = {links(first), links(last)},
          .degree = first.degrees.highest,
          .host_degree = first.degrees.highest_at_host,
          .paths = {std::max(first.least.diameter, moore.diameter), std::max(first.least.mean, moore.mean)},
          .default_p = {first.outline.default_p, last.outline.default_p},
          .makeup = {.hosts = {first.outline.hosts, first.degrees.lowest}}};
}

Loop loop_of(const Growth& growth) {
  return {[offer = growth.offer](RangeWalk& walk, Count value) { offer(walk.space(), value); },
          [extent = growth.extent](const RangeWalk& /*walk*/, const Interval& values) {
            return bounds_between(extent(values.min), extent(values.max));
          },
          /*is_innermost=*/true};
}

Space::Fits fits_of(const Space& space, const Growth& growth) {
  return [&](Count value) {
    return value <= growth.to && growth.extent(value).may_fit(space, growth.most_nodes);
  };
}

}  // namespace

bool Extent::may_fit(const Space& space, Count most_nodes) const {
  const Envelope& envelope = space.envelope();
  return outline.nodes <= most_nodes && std::min<Wide>(degrees.links, kUnbounded - 1) <= envelope.links.max &&
         space.admits({outline.nodes, degrees.highest, least.diameter, least.mean.ceil(), outline.hosts,
                       degrees.highest_at_host});
}

void each_growing(RangeWalk& walk, int parameter, const Growth& growth) {
  walk.each(parameter, fits_of(walk.space(), growth), growth.from, loop_of(growth));
}

void each_growing(RangeWalk& walk, std::string_view name, const Growth& growth) {
  const Count last = walk.space().largest(std::string(name), fits_of(walk.space(), growth), growth.from);
  walk.each(name, {growth.from, last}, loop_of(growth));
}

void each_growing_pair(RangeWalk& walk, Extent (*extent)(Count, Count), Count most_nodes) {
  Space& space = walk.space();
  const auto fits = [&](Count second) { return extent(space.first(0), second).may_fit(space, most_nodes); };
  for (const Count second : space.values(1, fits)) {
    each_growing(walk, 0,
                 {.extent = [=](Count first) { return extent(first, second); },
                  .offer =
                      [=](Space& into, Count first) {
                        into.offer({first, second});
                      },
                  .most_nodes = most_nodes});
  }
}

Count most_searched_nodes(Space& space) {
  if (std::ranges::any_of(space.selection().ranges, &Range::is_set)) return kMaxNodes;
  const Family& family = *space.selection().family;
  if (space.admits({.nodes = kMostSearchedNodes + 1})) {
    space.note(fmt::format("{}: only designs of up to {} nodes are tried; give {} a range to try larger ones",
                           family.name(), with_commas(kMostSearchedNodes), family.info().parameters[0].name));
  }
  return kMostSearchedNodes;
}

}  // namespace topofront
