#include "families/groups/dragonfly_space.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "families/bounds/port_budget.hpp"
#include "families/groups/dragonfly_bounds.hpp"
#include "families/groups/optimal_arrangement.hpp"

namespace topofront {
namespace {

using Words = std::shared_ptr<const std::vector<std::string>>;

Count last_of(const Space& space, DragonflyParameter parameter) {
  return space.range(parameter).last(space.selection().family->info().parameters[parameter]);
}

/// `full_h` is 0 unless the Dragonfly is full.
void offer_arrangements(Space& space, const GlobalWiring& wiring, Count full_h,
                        const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (full_h > 0 && std::max(wiring.a, full_h) > kMaxOptimalSide && word == "optimal") {
      space.note(
          fmt::format("dragonfly: the optimal arrangement is not tried past {} in a or h", kMaxOptimalSide));
    } else if (full_h > 0) {
      space.offer({wiring.a, full_h, {}, {}, word});
    } else if (word == "absolute" || word == "relative") {
      space.offer({wiring.a, {}, wiring.g, wiring.t, word});
    }
  }
}

bool fits_full(const Space& space, Count a, Count h) {
  return space.admits({.nodes = mul_capped(a, add_capped(mul_capped(a, h), 1)), .degree = a - 1 + h});
}

void each_h(RangeWalk& walk, Count a, const Words& words) {
  const auto offer = [=](RangeWalk& inner, Count h) {
    offer_arrangements(inner.space(), {a, add_capped(mul_capped(a, h), 1), 1, Arrangement::absolute}, h,
                       *words);
  };
  const auto bounds = [=](const RangeWalk& inner, const Interval& h) {
    const Interval g{add_capped(mul_capped(a, h.min), 1), add_capped(mul_capped(a, h.max), 1)};
    return dragonfly_bounds({a, g, {1, 1}, h.max}, inner.capacities());
  };
  walk.each(kFlyH, [&](Count h) { return fits_full(walk.space(), a, h); }, 0, {offer, bounds, true});
}

bool fits_groups(const Space& space, Count a, Count g, Count t) {
  const Count ends = mul_capped(t, std::max<Count>(g - 1, 1));
  const Count h = ends == kUnbounded ? ends : ceil_div(ends, a);
  return h <= last_of(space, kFlyH) &&
         space.admits({.nodes = mul_capped(a, g), .degree = add_capped(a - 1, h)});
}

RangeBounds groups_bounds(const RangeWalk& walk, Count a, const Interval& g, const Interval& t) {
  const Space& space = walk.space();
  const Count most_h =
      std::min(last_of(space, kFlyH), most_host_degree(space, mul_capped(a, g.max)) - (a - 1));
  return dragonfly_bounds({a, g, t, std::max<Count>(most_h, 1)}, walk.capacities());
}

void each_t(RangeWalk& walk, Count a, Count g, const Words& words) {
  const Space& space = walk.space();
  // One h and one g name the t that uses those ports best, as they do in a design's name.
  const bool t_follows = space.range(kFlyH).single().is_set() && space.range(kFlyG).single().is_set() &&
                         !space.range(kFlyT).is_set();
  const Count only_t = t_follows ? mul_capped(a, space.first(kFlyH)) / (g - 1) : 0;
  const auto serves = [&](Count t) {
    return fits_groups(space, a, g, t) &&
           space.can_serve(mul_capped(a, g),
                           add_capped(a - 1, GlobalWiring{a, g, t, Arrangement::absolute}.h()));
  };
  const auto offer = [=](RangeWalk& inner, Count t) {
    const GlobalWiring wiring{a, g, t, Arrangement::absolute};
    if (t_follows ? t == only_t : inner.space().allows(kFlyH, wiring.h()))
      offer_arrangements(inner.space(), wiring, wiring.is_full() ? wiring.h() : 0, *words);
  };
  walk.each(kFlyT, serves, only_t,
            {offer,
             [=](const RangeWalk& inner, const Interval& t) {
               return groups_bounds(inner, a, {g, g}, t);
             },
             true});
}

void each_g(RangeWalk& walk, Count a, const Words& words) {
  const Space& space = walk.space();
  const Envelope& envelope = space.envelope();
  const Count most_p = std::max<Count>(1, envelope.max_radix - a);
  const Count least = std::max(envelope.nodes.min, ceil_div(envelope.endpoints.min, most_p));
  const Interval t{space.first(kFlyT), last_of(space, kFlyT)};
  walk.each(kFlyG, [&](Count g) { return fits_groups(space, a, g, t.min); },
            std::max<Count>(2, ceil_div(least, a)),
            {[=](RangeWalk& inner, Count g) { each_t(inner, a, g, words); },
             [=](const RangeWalk& inner, const Interval& g) { return groups_bounds(inner, a, g, t); }});
}

}  // namespace

void each_dragonfly(RangeWalk& walk, std::string_view named_only) {
  const Space& space = walk.space();
  const auto words = std::make_shared<std::vector<std::string>>(space.choices(kFlyArrangement));
  if (space.range(kFlyArrangement).items().empty()) std::erase(*words, named_only);
  if (space.range(kFlyG).is_set() ||
      (space.range(kFlyT).is_set() && space.range(kFlyT).single() != Argument(1))) {
    const auto fits = [&](Count a) {
      return space.admits({.nodes = mul_capped(a, space.first(kFlyG)), .degree = a});
    };
    walk.each(kFlyA, fits, 0, {[=](RangeWalk& inner, Count a) { each_g(inner, a, words); }});
  } else {
    walk.each(kFlyA, [&](Count a) { return fits_full(space, a, space.first(kFlyH)); }, 0,
              {[=](RangeWalk& inner, Count a) { each_h(inner, a, words); }});
  }
}

}  // namespace topofront
