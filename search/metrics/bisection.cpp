// The best cut found that halves a network, and what is proved of the best that there is.
#include <algorithm>

#include "engine/analysis/bisection.hpp"
#include "engine/analysis/loads.hpp"
#include "engine/cuts/spectrum.hpp"
#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

template <Value (Bisection::*kCut)()>
Value host_cut(Analysis& analysis, Count /*p*/) {
  return (analysis.facet<Cuts>().of_hosts().*kCut)();
}

Bounds host_cut_bounds(Analysis& analysis, Count /*p*/) {
  const CutBounds& cut = analysis.facet<Cuts>().of_hosts().bounds();
  return {cut.least, cut.most};
}

bool sketch_host_cut(Analysis& analysis, Count /*p*/) { return analysis.facet<Cuts>().of_hosts().sketch(); }

template <Value (Bisection::*kCut)()>
Value cut_ratio(Analysis& analysis, Count p) {
  Cuts& cuts = analysis.facet<Cuts>();
  const Value cut = (cuts.of_endpoints(p).*kCut)();
  if (!cut.number) return {};
  const Rational ratio = *cut.number / cuts.smaller_side(p);
  return cut.estimated ? Value::estimate(ratio, {.most = ratio}) : Value{ratio};
}

Bounds cut_ratio_bounds(Analysis& analysis, Count p) {
  Cuts& cuts = analysis.facet<Cuts>();
  const Wide endpoints = cuts.smaller_side(p);
  if (endpoints == 0) return {.is_empty = true};
  const CutBounds& cut = cuts.of_endpoints(p).bounds();
  return {cut.least / endpoints, *cut.most / endpoints};
}

bool sketch_cut_ratio(Analysis& analysis, Count p) { return analysis.facet<Cuts>().of_endpoints(p).sketch(); }

Bounds host_cut_range(const RangeView& range) {
  if (!range.of.cut_per_host || range.of.hosts.max == kUnbounded) return {};
  return {0, *range.of.cut_per_host * (range.of.hosts.max / 2)};
}

Bounds cut_ratio_range(const RangeView& range) {
  return range.of.cut_per_host ? Bounds{0, *range.of.cut_per_host / range.p.min} : Bounds{};
}

Work cut_work(Analysis& analysis) {
  if (!analysis.facet<Cuts>().of_hosts().needs_partition()) return 0;
  const double arcs = arcs_of(analysis);
  return arcs < 16 * nodes_of(analysis) ? std::min(3e4 * arcs, 1e8) + 5000 * arcs : 5e6 + 800 * arcs;
}

Work cut_sketch_work(Analysis& analysis) { return cut_work(analysis) / 20; }

Work proof_work(Analysis& analysis) {
  const double nodes = nodes_of(analysis);
  return load_work(analysis) + (nodes <= kMaxSpectrumNodes ? nodes * nodes * nodes / 25 : 0);
}

/// The metric's proved lower bound, as a metric of its own. The same bounds hold for both.
Metric proof_of(Metric metric, std::string_view name, std::string_view label, std::string_view help) {
  metric.name = name;
  metric.wording.label = label;
  metric.help = help;
  metric.stage = Stage::proofs;
  metric.evaluate = std::exchange(metric.proof, nullptr);
  metric.work = proof_work;
  return metric;
}

}  // namespace

std::vector<Metric> bisection_metrics() {
  const Metric cut{.name = "bisection",
                   .unit = "link rates",
                   .help = "capacity of the best cut found that halves the hosting nodes",
                   .stage = Stage::cuts,
                   .evaluate = of_network<host_cut<&Bisection::best>>,
                   .methods = {Cuts::kMethod, Loads::kMethod},
                   .work = cut_work,
                   .bound = of_network<host_cut_bounds>,
                   .range_bound = host_cut_range,
                   .sketch = of_network<sketch_host_cut>,
                   .sketch_work = cut_sketch_work,
                   .proof = of_network<host_cut<&Bisection::lower>>,
                   .unproved_basis = "the best cut found",
                   .measures = Measures::bandwidth,
                   .wording = {.label = "bisection capacity", .better = Wording::Better::more}};
  const Metric ratio{
      .name = "bisection_ratio",
      .unit = "ratio",
      .help = "the best cut found that halves the endpoints / those on its smaller side; 1 is full bisection",
      .stage = Stage::cuts,
      .evaluate = of_network<cut_ratio<&Bisection::best>>,
      .methods = cut.methods,
      .work = cut_work,
      .bound = of_network<cut_ratio_bounds>,
      .trend = Trend::falls,
      .range_bound = cut_ratio_range,
      .sketch = of_network<sketch_cut_ratio>,
      .sketch_work = cut_sketch_work,
      .proof = of_network<cut_ratio<&Bisection::lower>>,
      .unproved_basis = cut.unproved_basis,
      .measures = Measures::bandwidth,
      .wording = {"bisection", Wording::Form::share, Wording::Better::more}};
  return {cut,
          proof_of(cut, "bisection_lower", "proved bisection capacity",
                   "a proved lower bound on the capacity of every such cut"),
          ratio,
          proof_of(ratio, "bisection_ratio_lower", "proved bisection",
                   "a proved lower bound on that ratio for every such cut")};
}

}  // namespace topofront
