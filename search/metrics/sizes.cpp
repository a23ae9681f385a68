// The counts of nodes, links, endpoints and ports.
#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

Bounds between(const Interval& counts) {
  return {counts.min, counts.max < kUnbounded ? std::optional<Rational>(counts.max) : std::nullopt};
}

}  // namespace

std::vector<Metric> size_metrics() {
  std::vector<Metric> metrics = {
      {.name = "nodes",
       .unit = "switches",
       .help = "vertices: routers or switches",
       .evaluate = [](Analysis& a, Count) { return Value{a.topology().nodes()}; },
       .range_bound =
           [](const RangeView& range) {
             return between({range.least_nodes(), range.of.nodes.max});
           },
       .measures = Measures::size,
       .prominence = Prominence::essential},
      {.name = "links",
       .unit = "links",
       .help = "links between nodes; endpoint cables are not counted",
       .evaluate = [](Analysis& a, Count) { return Value{a.degrees().links}; },
       .range_bound = [](const RangeView& range) { return between(range.of.links); },
       .measures = Measures::size},
      {.name = "lowest_degree",
       .unit = "links",
       .help = "fewest links at a node",
       .evaluate = [](Analysis& a, Count) { return Value{a.degrees().lowest}; },
       .prominence = Prominence::minor},
      {.name = "degree",
       .unit = "links",
       .help = "most links at a node",
       .evaluate = [](Analysis& a, Count) { return Value{a.degrees().highest}; },
       .range_bound = [](const RangeView& range) { return Bounds{range.of.degree}; }},
      {.name = "endpoints",
       .unit = "ports",
       .help = "server ports in the whole network",
       .evaluate = [](Analysis& a, Count p) { return Value{a.endpoints(p)}; },
       .trend = Trend::rises,
       .range_bound = [](const RangeView& range) { return range.endpoints(); },
       .measures = Measures::size,
       .prominence = Prominence::essential},
      {.name = "radix",
       .unit = "ports",
       .help = "most ports in use at a node: links plus endpoints",
       .evaluate = [](Analysis& a, Count p) { return Value{a.radix(p)}; },
       .trend = Trend::rises,
       .range_bound = [](const RangeView& range) { return Bounds{range.least_radix()}; }}};
  for (Metric& metric : metrics) metric.is_count = metric.always_reported = true;
  return metrics;
}

}  // namespace topofront
