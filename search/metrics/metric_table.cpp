// The table itself. A new metric is one entry here.
#include <algorithm>
#include <array>

#include "engine/distances/faults.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/graph/moore.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

Count nodes_of(const Analysis& analysis) { return analysis.topology().nodes(); }

Value density(Analysis& analysis, Count /*p*/) {
  const Count dimension = analysis.topology().outline().dimension;
  if (dimension == 0 || !analysis.paths()) return {};
  return {Rational(nodes_of(analysis)) / Rational(analysis.paths()->diameter).pow(dimension)};
}

Value edge_density(Analysis& analysis, Count /*p*/) {
  const Count nodes = nodes_of(analysis);
  if (nodes < 2) return {};
  return {Rational(2 * analysis.degrees().links, Wide{nodes} * (nodes - 1))};
}

Value moore_ratio_of(Analysis& analysis, Count /*p*/) {
  if (analysis.topology().hosts() != nodes_of(analysis) || !analysis.paths()) return {};
  return moore_ratio(nodes_of(analysis), analysis.degrees().highest, analysis.paths()->diameter);
}

Bounds moore_ratio_bounds(Analysis& analysis, Count /*p*/) {
  // A capped Moore bound is below the true one, so the quotient is still an upper bound.
  return {0, Rational(nodes_of(analysis),
                      moore_bound(analysis.degrees().highest, analysis.path_bounds().least.diameter))};
}

bool sketch_paths(Analysis& analysis, Count /*p*/) { return analysis.sketch_paths(); }

Value components(Analysis& analysis, Count /*p*/) {
  // A family that can bound its paths is connected.
  const bool is_connected = analysis.settings().use_structure && analysis.topology().path_bounds();
  return {is_connected ? 1 : count_components(analysis.graph())};
}

Value resilience_of(Analysis& analysis, Count /*p*/) {
  return {analysis.resilience(), analysis.topology().hosts() > 1};
}

Bounds resilience_bounds(Analysis& analysis, Count /*p*/) {
  const Wide links = std::max<Wide>(analysis.degrees().links, 1);
  return {0, Rational(std::max<Wide>(0, links - (analysis.topology().hosts() - 1)), links)};
}

template <Value (Bisection::*kCut)()>
Value host_cut(Analysis& analysis, Count /*p*/) {
  return (analysis.bandwidth().host_cut().*kCut)();
}

Bounds host_cut_bounds(Analysis& analysis, Count /*p*/) {
  const CutBounds& cut = analysis.bandwidth().host_cut().bounds();
  return {cut.least, cut.most};
}

bool sketch_host_cut(Analysis& analysis, Count /*p*/) { return analysis.bandwidth().host_cut().sketch(); }

template <Value (Bisection::*kCut)()>
Value cut_ratio(Analysis& analysis, Count p) {
  Value value = (analysis.bandwidth().endpoint_cut(p).*kCut)();
  if (value.number) value.number = *value.number / analysis.bandwidth().smaller_side(p);
  return value;
}

Bounds cut_ratio_bounds(Analysis& analysis, Count p) {
  const Wide endpoints = analysis.bandwidth().smaller_side(p);
  if (endpoints == 0) return {.is_empty = true};
  const CutBounds& cut = analysis.bandwidth().endpoint_cut(p).bounds();
  return {cut.least / endpoints, *cut.most / endpoints};
}

bool sketch_cut_ratio(Analysis& analysis, Count p) { return analysis.bandwidth().endpoint_cut(p).sketch(); }

template <auto kTotal>
Value billed(Analysis& analysis, Count p) {
  return {analysis.bill_totals(p).*kTotal};
}

template <Rational LeastBill::*kTotal>
Bounds billed_bounds(Analysis& analysis, Count p) {
  const LeastBill& floor = analysis.least_bill(p);
  return {floor.*kTotal, {}, !floor.is_buildable};
}

template <Rational WorkloadScores::*kScore>
Value mapped(Analysis& analysis, Count p) {
  const auto& scores = analysis.workload_scores(p);
  return scores ? Value{*scores.*kScore, true} : Value{};
}

template <Rational WorkloadScores::*kScore>
Bounds mapped_bounds(Analysis& analysis, Count p) {
  return {analysis.settings().model.workload->least(analysis, p).*kScore};
}

template <Evaluator kWhole>
Value per_endpoint(Analysis& analysis, Count p) {
  Value value = kWhole(analysis, p);
  if (value.number) value.number = *value.number / analysis.endpoints(p);
  return value;
}

template <Bounds (*kWhole)(Analysis&, Count)>
Bounds per_endpoint_bounds(Analysis& analysis, Count p) {
  Bounds bounds = kWhole(analysis, p);
  for (std::optional<Rational>* end : {&bounds.least, &bounds.most}) {
    if (*end) *end = **end / analysis.endpoints(p);
  }
  return bounds;
}

constexpr Metric always(Metric metric) {
  metric.always_reported = true;
  return metric;
}

constexpr Metric whole(Metric metric) {
  metric.is_count = true;
  return metric;
}

constexpr Metric ranged(Bounds (RangeView::*bound)() const, Trend trend, Metric metric) {
  metric.range_bound = bound;
  metric.trend = trend;
  return metric;
}

constexpr Metric unsteady(Metric metric) { return ranged(nullptr, Trend::unknown, metric); }

constexpr std::array kMetrics = {
    ranged(&RangeView::nodes, Trend::steady,
           always(whole({"nodes", "switches", "vertices: routers or switches", Stage::counts,
                         [](Analysis& a, Count) { return Value{nodes_of(a)}; }}))),
    ranged(&RangeView::links, Trend::steady,
           always(whole({"links", "links", "links between nodes; endpoint cables are not counted",
                         Stage::counts, [](Analysis& a, Count) { return Value{a.degrees().links}; }}))),
    always(whole({"lowest_degree", "links", "fewest links at a node", Stage::counts,
                  [](Analysis& a, Count) { return Value{a.degrees().lowest}; }})),
    ranged(&RangeView::degree, Trend::steady,
           always(whole({"degree", "links", "most links at a node", Stage::counts,
                         [](Analysis& a, Count) { return Value{a.degrees().highest}; }}))),
    ranged(&RangeView::endpoints, Trend::rises,
           always(whole({"endpoints", "ports", "server ports in the whole network", Stage::counts,
                         [](Analysis& a, Count p) { return Value{a.endpoints(p)}; }}))),
    ranged(&RangeView::radix, Trend::rises,
           always(whole({"radix", "ports", "most ports in use at a node: links plus endpoints", Stage::counts,
                         [](Analysis& a, Count p) { return Value{a.radix(p)}; }}))),
    ranged(&RangeView::diameter, Trend::steady,
           always(whole({"diameter", "hops", "largest distance between hosting nodes", Stage::distances,
                         [](Analysis& a, Count) { return a.paths() ? Value{a.paths()->diameter} : Value{}; },
                         [](Analysis& a, Count) {
                           return Bounds{a.path_bounds().least.diameter, a.path_bounds().most.diameter};
                         },
                         sketch_paths}))),
    ranged(&RangeView::mean_path, Trend::steady,
           always({"mean_path", "hops", "mean distance between distinct hosting nodes", Stage::distances,
                   [](Analysis& a, Count) { return a.paths() ? Value{a.paths()->mean} : Value{}; },
                   [](Analysis& a, Count) {
                     return Bounds{a.path_bounds().least.mean, a.path_bounds().most.mean};
                   },
                   sketch_paths})),
    always(
        {"density", "ratio", "nodes / diameter^n, for lattices of dimension n", Stage::distances, density}),
    always({"edge_density", "ratio", "links / pairs of nodes", Stage::counts, edge_density}),
    always({"moore_ratio", "ratio",
            "nodes / the Moore bound for this degree and diameter; direct networks only", Stage::distances,
            moore_ratio_of, moore_ratio_bounds}),

    whole({"components", "parts", "connected parts of the graph", Stage::distances, components}),
    ranged(&RangeView::bisection, Trend::steady,
           {"bisection", "link rates", "capacity of the best cut found that halves the hosting nodes",
            Stage::cuts, host_cut<&Bisection::best>, host_cut_bounds, sketch_host_cut,
            host_cut<&Bisection::lower>}),
    ranged(&RangeView::bisection, Trend::steady,
           {"bisection_lower", "link rates", "a proved lower bound on the capacity of every such cut",
            Stage::proofs, host_cut<&Bisection::lower>, host_cut_bounds, sketch_host_cut}),
    ranged(&RangeView::bisection_ratio, Trend::falls,
           {"bisection_ratio", "ratio",
            "the best cut found that halves the endpoints / those on its smaller side; 1 is full bisection",
            Stage::cuts, cut_ratio<&Bisection::best>, cut_ratio_bounds, sketch_cut_ratio,
            cut_ratio<&Bisection::lower>}),
    ranged(&RangeView::bisection_ratio, Trend::falls,
           {"bisection_ratio_lower", "ratio", "a proved lower bound on that ratio for every such cut",
            Stage::proofs, cut_ratio<&Bisection::lower>, cut_ratio_bounds, sketch_cut_ratio}),
    ranged(&RangeView::throughput, Trend::falls,
           {"throughput", "share of link rate",
            "what each endpoint can send to all others, split evenly over shortest paths", Stage::loads,
            [](Analysis& a, Count p) { return a.bandwidth().throughput(p); },
            [](Analysis& a, Count p) {
              return Bounds{0, a.bandwidth().even_split_ceiling(p)};
            }}),
    ranged(&RangeView::throughput_bound, Trend::falls,
           {"throughput_bound", "share of link rate", "an upper bound on the same under any routing",
            Stage::distances, [](Analysis& a, Count p) { return a.bandwidth().throughput_bound(p); },
            [](Analysis& a, Count p) {
              return Bounds{0, a.bandwidth().throughput_ceiling(p)};
            }}),
    ranged(&RangeView::cost, Trend::rises,
           {"cost", "catalogue currency", "price of all switches and cables", Stage::layout,
            billed<&BillTotals::cost>, billed_bounds<&LeastBill::cost>}),
    ranged(&RangeView::cost_per_endpoint, Trend::unknown,
           {"cost_per_endpoint", "catalogue currency", "cost / endpoints", Stage::layout,
            per_endpoint<billed<&BillTotals::cost>>, per_endpoint_bounds<billed_bounds<&LeastBill::cost>>}),
    ranged(&RangeView::power, Trend::rises,
           {"power", "W", "power drawn by all switches and cables", Stage::layout, billed<&BillTotals::watts>,
            billed_bounds<&LeastBill::watts>}),
    ranged(&RangeView::power_per_endpoint, Trend::unknown,
           {"power_per_endpoint", "W", "power / endpoints", Stage::layout,
            per_endpoint<billed<&BillTotals::watts>>, per_endpoint_bounds<billed_bounds<&LeastBill::watts>>}),
    ranged(
        &RangeView::cable_length, Trend::rises,
        {"cable_length", "m", "length of all cables, those of endpoints included", Stage::layout,
         billed<&BillTotals::metres>, [](Analysis& a, Count p) { return Bounds{a.least_bill(p).metres}; }}),
    ranged(&RangeView::racks, Trend::rises,
           whole({"racks", "racks", "racks that hold the nodes and their endpoints", Stage::layout,
                  billed<&BillTotals::racks>,
                  [](Analysis& a, Count p) { return Bounds{a.least_bill(p).racks}; }})),
    Metric{"resilience", "share of links",
           "links that can fail at random before endpoints are cut off; the median of 101 trials",
           Stage::trials, resilience_of, resilience_bounds},
    unsteady({"dilation", "weight x hops",
              "the workload's traffic times its expected path length, once mapped", Stage::mapping,
              mapped<&WorkloadScores::dilation>, mapped_bounds<&WorkloadScores::dilation>}),
    unsteady({"mean_dilation", "hops", "dilation / the workload's total weight", Stage::mapping,
              mapped<&WorkloadScores::mean_dilation>, mapped_bounds<&WorkloadScores::mean_dilation>}),
    unsteady({"congestion", "weight",
              "the workload's traffic on the busiest link, over its capacity, once mapped", Stage::mapping,
              mapped<&WorkloadScores::congestion>, mapped_bounds<&WorkloadScores::congestion>}),
};

}  // namespace

std::span<const Metric> all_metrics() { return kMetrics; }

}  // namespace topofront
