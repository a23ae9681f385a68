#include "engine/flow/hostile/hop_bound.hpp"

#include <algorithm>

#include "engine/graph/moore.hpp"

namespace topofront {
namespace {

/// If at most `near` hosts lie within some distance of each, itself among them, then König's theorem matches
/// 2(hosts - near) of them to hosts beyond it. If exactly that many do, it matches all.
Wide hops_of_far_matching(const Outline& outline, const Degrees& degrees) {
  const Count hosts = outline.hosts;
  const Count degree = degrees.highest;
  const bool is_regular = hosts == outline.nodes && degrees.lowest == degree && !outline.has_parallel_links;
  Wide hops = Wide{hosts} * (is_regular && degree + 1 < hosts ? 2 : 1);
  for (Count distance = 1; degree > 2 && moore_bound(degree, distance) < hosts; ++distance)
    hops = std::max(
        hops, (distance + 1) * std::min<Wide>(hosts, Wide{2} * (hosts - moore_bound(degree, distance))));
  return hops;
}

/// The most that each host can send under the hardest of the shifts. Those use every pair once, so one of
/// them has no more short paths than the mean. Each path carries at most 1, and saves its shortfall in hops
/// on `length`.
double rate_by_short_paths(const Outline& outline, const Degrees& degrees) {
  const auto hosts = static_cast<double>(outline.hosts);
  const double arcs = 2 * static_cast<double>(degrees.links) / hosts;
  double paths =
      static_cast<double>(degrees.highest_at_host) / (hosts - 1);  // of a pair, one hop short of `length`
  double shorter = 0;
  double saved = 0;
  double rate = arcs;
  for (double length = 2; shorter < rate && length < 64; ++length) {
    shorter += paths;
    saved += shorter;
    rate = std::min(rate, (arcs + saved) / length);
    paths *= static_cast<double>(degrees.highest - 1);
  }
  return rate;
}

}  // namespace

Rational least_hostile_congestion(const Outline& outline, const Degrees& degrees) {
  if (degrees.links == 0) return 0;
  // Rounded up, so that an exact bound that is as good wins.
  constexpr Count kScale = Count{1} << 20;
  const double rate = std::min(rate_by_short_paths(outline, degrees) * kScale, 1e18);
  const Rational by_paths = rate < 1e18 ? Rational(kScale, static_cast<Count>(rate * (1 + 1e-12)) + 2) : 0;
  return std::max(by_paths, Rational(hops_of_far_matching(outline, degrees), 2 * degrees.links));
}

}  // namespace topofront
