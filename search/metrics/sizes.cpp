// The counts of nodes, links, endpoints and ports.
#include "engine/analysis/bills.hpp"
#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

/// In all copies.
Bounds between(Wide least, Wide most, const Copies& copies) {
  return {Rational(least) * copies.count(),
          most < kUnbounded ? std::optional(Rational(most) * copies.count()) : std::nullopt};
}

Bounds exactly(const Rational& count) { return {count, count}; }

Bounds node_bounds(const Cluster& cluster) {
  if (cluster.is_at_hand()) return exactly(cluster.nodes());
  return between(least_parts(cluster).nodes, cluster.whole().topology().nodes(), cluster.copies());
}

Bounds link_bounds(const Cluster& cluster) {
  if (cluster.is_at_hand()) return exactly(cluster.links());
  return between(least_parts(cluster).links, cluster.whole().degrees().links, cluster.copies());
}

}  // namespace

std::vector<Metric> size_metrics() {
  std::vector<Metric> metrics = {
      {.name = "nodes",
       .unit = "switches",
       .help = "vertices: routers or switches",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.nodes()}; },
       .bound = node_bounds,
       .range_bound =
           [](const RangeView& range) {
             return between(range.least_parts().nodes, range.of.nodes.max, range.limits.copies);
           },
       .bounds_any_part = true,
       .measures = Measures::size,
       .prominence = Prominence::essential,
       .wording = {"switches"}},
      {.name = "links",
       .unit = "links",
       .help = "links between nodes; endpoint cables are not counted",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.links()}; },
       .bound = link_bounds,
       .range_bound =
           [](const RangeView& range) {
             return between(range.least_parts().links, range.of.links.max, range.limits.copies);
           },
       .bounds_any_part = true,
       .measures = Measures::size},
      {.name = "lowest_degree",
       .unit = "links",
       .help = "fewest links at a node",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.network().degrees().lowest}; },
       .prominence = Prominence::minor,
       .wording = {"fewest links per switch"}},
      {.name = "degree",
       .unit = "links",
       .help = "most links at a node",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.network().degrees().highest}; },
       .range_bound = [](const RangeView& range) { return Bounds{range.of.degree}; },
       .measures = Measures::ports,
       .wording = {"links per switch"}},
      {.name = "endpoints",
       .unit = "ports",
       .help = "server ports in the whole network",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.endpoints()}; },
       .bound = [](const Cluster& cluster) { return exactly(cluster.endpoints()); },
       .trend = Trend::rises,
       .range_bound = [](const RangeView& range) { return range.endpoints(); },
       .bounds_any_part = true,
       .measures = Measures::size,
       .prominence = Prominence::essential,
       .wording = {"servers"}},
      {.name = "radix",
       .unit = "ports",
       .help = "most ports in use at a node: links plus endpoints",
       .evaluate = [](const Cluster& cluster) { return Value{cluster.network().radix(cluster.p())}; },
       .trend = Trend::rises,
       .range_bound = [](const RangeView& range) { return Bounds{range.least_radix()}; },
       .measures = Measures::ports,
       .wording = {"ports per switch"}}};
  for (Metric& metric : metrics) metric.is_count = metric.always_reported = true;
  return metrics;
}

}  // namespace topofront
