// How well a network runs the workload, once its ranks are placed.
#include "mapping/workload_scores.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {
namespace {

Work mapping_work(Analysis& analysis) { return 2e8 + nodes_of(analysis) * arcs_of(analysis); }

/// The score of the placement that was found stands for that of the best.
template <Rational WorkloadScores::*kScore>
Value mapped_value(const Cluster& cluster) {
  const std::optional<WorkloadScores>& found = cluster.whole().facet<Mappings>().scores(cluster);
  if (!found) return {};
  Value value = Value::estimate(*found.*kScore, {least_scores(cluster).*kScore, *found.*kScore});
  value.is_cut_short = found->is_cut_short && kScore == &WorkloadScores::congestion;
  return value;
}

template <Rational WorkloadScores::*kScore>
Metric mapped(std::string_view name, std::string_view unit, std::string_view help) {
  return {.name = name,
          .unit = unit,
          .help = help,
          .stage = Stage::mapping,
          .evaluate = mapped_value<kScore>,
          .methods = {Mappings::kMethod},
          .work = mapping_work,
          .is_paid_by_each_p = true,
          .bound = [](const Cluster& cluster) { return Bounds{least_scores(cluster).*kScore}; },
          .trend = Trend::unknown,
          .needs_workload = true,
          .wording = {.better = Wording::Better::less}};
}

}  // namespace

std::vector<Metric> workload_metrics() {
  Metric congestion = mapped<&WorkloadScores::congestion>(
      "congestion", "weight", "the workload's traffic on the busiest link, over its capacity, once mapped");
  congestion.measures = Measures::congestion;
  return {
      mapped<&WorkloadScores::dilation>("dilation", "weight x hops",
                                        "the workload's traffic times its expected path length, once mapped"),
      mapped<&WorkloadScores::mean_dilation>("mean_dilation", "hops",
                                             "dilation / the workload's total weight"),
      congestion};
}

}  // namespace topofront
