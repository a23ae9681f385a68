// Throughput under uniform traffic.
#include <algorithm>

#include "engine/analysis/loads.hpp"
#include "engine/analysis/throughput.hpp"
#include "search/metrics/from_distances.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

template <Rational (Throughput::*kCeiling)(Count)>
Bounds ceiling(Analysis& analysis, Count p) {
  return {0, (analysis.facet<Throughput>().*kCeiling)(p)};
}

/// The traffic of all hosts, times its hops, must fit in the links.
Bounds any_routing_range(const RangeView& range) {
  if (range.of.links.max == kUnbounded || range.least_hosts() < 2) return {0, 1};
  const double hops = std::max(1.0, range.of.paths.mean.to_double());
  const double rate =
      2 * static_cast<double>(range.of.links.max) * range.capacities.largest.to_double() /
      (hops * static_cast<double>(range.least_hosts() - 1) * static_cast<double>(range.p.min));
  constexpr Count kScale = Count{1} << 30;
  return {0, rate >= 1 ? 1 : Rational(static_cast<Count>(rate * kScale) + 2, kScale)};
}

/// Also, half of what a host sends must cross the bisection.
Bounds even_split_range(const RangeView& range) {
  Bounds bounds = any_routing_range(range);
  if (range.of.cut_per_host)
    bounds.most = std::min(*bounds.most, *range.of.cut_per_host * Rational(2, range.p.min));
  return bounds;
}

}  // namespace

std::vector<Metric> throughput_metrics() {
  return {{.name = "throughput",
           .unit = "share of link rate",
           .help = "what each endpoint can send to all others, split evenly over shortest paths",
           .stage = Stage::loads,
           .evaluate = [](Analysis& a, Count p) { return a.facet<Throughput>().even_split(p); },
           .methods = {kDistanceMethod, Loads::kMethod},
           .work = load_work,
           .bound = ceiling<&Throughput::even_split_ceiling>,
           .trend = Trend::falls,
           .range_bound = even_split_range,
           .measures = Measures::bandwidth},
          from_distances(
              {.name = "throughput_bound",
               .unit = "share of link rate",
               .help = "an upper bound on the same under any routing",
               .evaluate = [](Analysis& a, Count p) { return a.facet<Throughput>().any_routing_bound(p); },
               .bound = ceiling<&Throughput::any_routing_ceiling>,
               .trend = Trend::falls,
               .range_bound = any_routing_range,
               .measures = Measures::bandwidth})};
}

}  // namespace topofront
