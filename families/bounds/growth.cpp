#include "families/bounds/growth.hpp"

#include <algorithm>

#include "engine/graph/moore.hpp"

namespace topofront {
namespace {

Count links_of(const Extent& extent) {
  return static_cast<Count>(std::min<Wide>(extent.degrees.links, kUnbounded - 1));
}

bool is_admitted(const Space& space, const Extent& extent) {
  const auto& [outline, degrees, least] = extent;
  return links_of(extent) <= space.envelope().links.max &&
         space.admits({outline.nodes, degrees.highest, least.diameter, least.mean.ceil(), outline.hosts,
                       degrees.highest_at_host});
}

/// For designs that are at least as large.
RangeBounds bounds_from(const Extent& first) {
  return {.nodes = {first.outline.nodes, kMaxNodes},
          .hosts = {first.outline.hosts, kMaxNodes},
          .links = {links_of(first)},
          .degree = first.degrees.highest,
          .host_degree = first.degrees.highest_at_host,
          .paths = first.least,
          .makeup = {.hosts = {first.outline.hosts, first.degrees.lowest}}};
}

RangeBounds bounds_between(const Extent& first, const Extent& last) {
  const Paths moore = moore_paths(first.outline.hosts, last.degrees.highest);
  RangeBounds bounds = bounds_from(first);
  bounds.nodes.max = last.outline.nodes;
  bounds.hosts.max = last.outline.hosts;
  if (last.degrees.links < kMaxNodes) bounds.links.max = links_of(last);
  bounds.paths = {std::max(first.least.diameter, moore.diameter), std::max(first.least.mean, moore.mean)};
  bounds.default_p = {first.outline.default_p, last.outline.default_p};
  return bounds;
}

Loop loop_of(const Growth& growth) {
  return {[offer = growth.offer](RangeWalk& walk, Count value) { offer(walk.space(), value); },
          [extent = growth.extent](const RangeWalk& /*walk*/, const Interval& values) {
            return bounds_between(extent(values.min), extent(values.max));
          },
          /*is_innermost=*/true};
}

}  // namespace

bool Extent::may_fit(const Space& space) const {
  return outline.nodes <= kMaxNodes && is_admitted(space, *this);
}

Space::Fits fits_of(const Space& space, std::function<Extent(Count)> extent, Count most) {
  return [&space, extent = std::move(extent), most](Count value) {
    return value <= most &&
           (value == kMaxNodes ? is_admitted(space, extent(value)) : extent(value).may_fit(space));
  };
}

void each_growing(RangeWalk& walk, int parameter, const Growth& growth) {
  walk.each(parameter, fits_of(walk.space(), growth.extent, growth.to), growth.from, loop_of(growth));
}

void each_growing(RangeWalk& walk, std::string_view name, const Growth& growth) {
  const Count last =
      walk.space().largest(std::string(name), fits_of(walk.space(), growth.extent, growth.to), growth.from);
  walk.each(name, {growth.from, last}, loop_of(growth));
}

void each_growing_pair(RangeWalk& walk, Extent (*extent)(Count, Count)) {
  const Count least = walk.space().first(0);
  const auto inner = [=](RangeWalk& within, Count second) {
    each_growing(within, 0,
                 {.extent = [=](Count first) { return extent(first, second); },
                  .offer =
                      [=](Space& into, Count first) {
                        into.offer({first, second});
                      }});
  };
  walk.each(1, fits_of(walk.space(), [=](Count second) { return extent(least, second); }), 0,
            {inner, [=](const RangeWalk& /*walk*/, const Interval& seconds) {
               return bounds_from(extent(least, seconds.min));
             }});
}

}  // namespace topofront
