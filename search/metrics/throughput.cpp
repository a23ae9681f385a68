// Throughput: under uniform traffic, over shortest paths and with the best routing, and under hostile
// traffic.
#include "search/metrics/throughput.hpp"

#include <algorithm>

#include "engine/analysis/best_routing.hpp"
#include "engine/analysis/bisection.hpp"
#include "engine/analysis/loads.hpp"
#include "engine/analysis/natural_cuts.hpp"
#include "engine/analysis/throughput.hpp"
#include "engine/analysis/worst_case.hpp"
#include "engine/flow/solver/flow_check.hpp"
#include "search/metrics/from_distances.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

/// Nodes times arcs, up to which a certificate is checked.
constexpr double kMostChecked = 1e8;

template <typename Subject, auto kMethod>
auto of_facet(const Cluster& cluster) {
  return (cluster.network().facet<Subject>().*kMethod)(cluster.p());
}

template <typename Subject, Value (Subject::*kRate)(Count)>
Value rate_of(const Cluster& cluster) {
  return cluster.is_one_switch() ? Value{1} : of_facet<Subject, kRate>(cluster);
}

template <typename Subject, Rational (Subject::*kCeiling)(Count)>
Bounds ceiling(const Cluster& cluster) {
  if (cluster.network().topology().hosts() < 2) return {0, 1};
  return {0, std::min<Rational>(1, of_facet<Subject, kCeiling>(cluster))};
}

/// The traffic of all hosts, times its hops, must fit in the links. Also, one `kParts`th of what a host sends
/// must cross the bisection.
template <Count kParts>
Bounds rate_range(const RangeView& range) {
  Rational most = 1;
  if (range.of.cut_per_host) most = std::min(most, *range.of.cut_per_host * Rational(kParts, range.p.min));
  if (range.of.links.max == kUnbounded || range.least_hosts() < 2) return {0, most};
  const double hops = std::max(1.0, range.of.paths.mean.to_double());
  const double rate =
      2 * static_cast<double>(range.of.links.max) * range.capacities.largest.to_double() /
      (hops * static_cast<double>(range.least_hosts() - 1) * static_cast<double>(range.p.min));
  constexpr Count kScale = Count{1} << 30;
  return {0, rate >= 1 ? most : std::min(most, Rational(static_cast<Count>(rate * kScale) + 2, kScale))};
}

/// A solve takes some tens of rounds, up to its limit.
Work best_routing_work(Analysis& analysis) {
  if (analysis.facet<BestRouting>().is_known()) return 0;
  return load_work(analysis) + std::min(20 * load_work(analysis), most_flow_work(analysis));
}

/// Most permutations have no symmetry.
Work hostile_work(Analysis& analysis) {
  if (analysis.facet<WorstCase>().is_known()) return 0;
  const Work round = arcs_of(analysis) * (static_cast<double>(analysis.topology().hosts()) + 200);
  return best_routing_work(analysis) + std::min(200 * round, most_flow_work(analysis));
}

Metric rate_metric(std::string_view label, Metric metric) {
  metric.wording = {label, Wording::Form::share, Wording::Better::more};
  if (metric.stage >= Stage::flows) metric.wording.assumes = "ideal multipath routing";
  metric.unit = "share of link rate";
  metric.methods.insert(metric.methods.end(), {kDistanceMethod, NaturalCuts::kMethod});
  metric.trend = Trend::falls;
  if (metric.range_bound == nullptr) metric.range_bound = rate_range<2>;
  metric.measures = Measures::bandwidth;
  return metric;
}

Metric even_split() {
  return rate_metric("shortest-path throughput",
                     {.name = "throughput",
                      .help = "what each endpoint can send to all others, split evenly over shortest paths",
                      .stage = Stage::loads,
                      .evaluate = rate_of<Throughput, &Throughput::even_split>,
                      .methods = {Loads::kMethod},
                      .work = load_work,
                      .bound = ceiling<Throughput, &Throughput::ceiling>});
}

Metric cheap_bound() {
  Metric metric = from_distances(rate_metric(
      "throughput bound",
      {.name = "throughput_bound",
       .help = "a quick upper bound on the same under any routing, by the hops and the family's cuts",
       .evaluate = rate_of<Throughput, &Throughput::any_routing_bound>,
       .bound = ceiling<Throughput, &Throughput::ceiling>}));
  metric.work = [](Analysis& analysis) {
    return analysis.knows_paths() ? building_work(analysis) : distance_work(analysis);
  };
  metric.is_known = [](Analysis& analysis) {
    const bool by_endpoints = !analysis.topology().attached().empty();
    return analysis.topology().hosts() < 2 ||
           (analysis.knows_paths() && !analysis.facet<NaturalCuts>().needs_count(by_endpoints));
  };
  return metric;
}

std::optional<Bounds> checked_rate(Analysis& analysis, Count p) {
  if (arcs_of(analysis) * nodes_of(analysis) > kMostChecked || !analysis.paths()) return {};
  FlowLimits limits = flow_limits(analysis);
  limits.keeps_routings = true;
  FlowSolver solver(uniform_problem(analysis, analysis.weighs_hosts(p)), limits);
  solver.solve();
  const CongestionBounds checked = check_flow(solver.problem(), solver.certificate(), limits.tick);
  const auto rate = [&](const Rational& congestion) {
    return congestion == 0 ? 1 : std::min<Rational>(1, analysis.facet<Throughput>().rate_at(congestion, p));
  };
  return Bounds{rate(checked.most()), rate(checked.least())};
}

/// Its sketches go on to the end, as a solve that waited between them would have to start again.
Metric best_routing(std::string_view name, std::string_view label, std::string_view help,
                    Evaluator evaluate) {
  return rate_metric(label,
                     {.name = name,
                      .help = help,
                      .stage = Stage::flows,
                      .evaluate = evaluate,
                      .methods = {Loads::kMethod, BestRouting::kMethod},
                      .work = best_routing_work,
                      .is_known = [](Analysis& analysis) { return analysis.facet<BestRouting>().is_known(); },
                      .bound = ceiling<BestRouting, &BestRouting::uncapped_ceiling>,
                      .sketch = of_facet<BestRouting, &BestRouting::sketch>,
                      .sketch_work = best_routing_work});
}

Metric hardest_traffic() {
  return rate_metric(
      "worst-case throughput",
      {.name = "throughput_worst",
       .help =
           "under the hardest permutation found, with the best routing for it; the true worst is no higher",
       .stage = Stage::permutations,
       .evaluate = rate_of<WorstCase, &WorstCase::hardest>,
       .methods = {Loads::kMethod, Cuts::kMethod, BestRouting::kMethod, WorstCase::kMethod,
                   WorstCase::kHubMethod},
       .work = hostile_work,
       .is_known = [](Analysis& analysis) { return analysis.facet<WorstCase>().is_known(); },
       .bound = ceiling<WorstCase, &WorstCase::hardest_ceiling>,
       .range_bound = rate_range<1>,
       .sketch = of_facet<WorstCase, &WorstCase::sketch_hardest>,
       .sketch_work = hostile_work,
       .proof = rate_of<WorstCase, &WorstCase::hardest_proof>,
       .unproved_basis = "the hardest traffic found",
       .assured = rate_of_whole_tree});
}

}  // namespace

Rational rate_of_whole_tree(const Cluster& cluster) {
  return cluster.whole().facet<WorstCase>().tree_formula(cluster.whole_p());
}

const Metric& guaranteed_throughput() {
  static const Metric metric = rate_metric(
      "guaranteed throughput",
      {.name = "throughput_worst_lower",
       .help = "proved for all traffic within the endpoints' rates, by two-hop routing or a tree's own",
       .stage = Stage::flows,
       .evaluate = rate_of<WorstCase, &WorstCase::guaranteed>,
       .methods = {Loads::kMethod, BestRouting::kMethod, WorstCase::kHubMethod},
       .work = best_routing_work,
       .bound = ceiling<WorstCase, &WorstCase::guarantee_ceiling>,
       .range_bound = rate_range<1>,
       .sketch = of_facet<WorstCase, &WorstCase::sketch_guarantee>,
       .sketch_work = best_routing_work,
       .is_bracketed = true});
  return metric;
}

const Metric& optimal_throughput() {
  static const Metric metric = [] {
    Metric optimal = best_routing("throughput_optimal", "best-routed throughput",
                                  "what each endpoint can send to all others under the best routing found",
                                  rate_of<BestRouting, &BestRouting::found>);
    optimal.certify = of_network<checked_rate>;
    optimal.is_bracketed = true;
    return optimal;
  }();
  return metric;
}

std::vector<Metric> throughput_metrics() {
  return {even_split(),
          cheap_bound(),
          optimal_throughput(),
          best_routing("throughput_optimal_upper", "best-routed ceiling",
                       "what no routing can beat; within 1% of throughput_optimal, unless a note says that "
                       "the work ran out",
                       rate_of<BestRouting, &BestRouting::proved>),
          hardest_traffic(),
          guaranteed_throughput()};
}

}  // namespace topofront
