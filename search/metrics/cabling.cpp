// What the cables of a design ask of those who lay them.
#include "engine/analysis/bills.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {
namespace {

Work cabling_work(Analysis& analysis) { return building_work(analysis) + 60 * arcs_of(analysis); }

template <auto kTotal>
Metric cabling_metric(std::string_view name, std::string_view unit, std::string_view help) {
  return {.name = name,
          .unit = unit,
          .help = help,
          .stage = Stage::layout,
          .evaluate = [](const Cluster& cluster) { return Value{bills_of(cluster).links(cluster).*kTotal}; },
          .methods = {Bills::kLinksMethod},
          .work = cabling_work,
          .is_paid_by_each_p = true,
          .trend = Trend::unknown,
          .wording = {.better = Wording::Better::less, .unit = unit == "m" ? unit : ""}};
}

}  // namespace

std::vector<Metric> cabling_metrics() {
  Metric bundles =
      cabling_metric<&LinkTotals::bundles>("cable_bundles", "pairs", "pairs of racks that cables join");
  bundles.is_count = true;
  Metric optical = cabling_metric<&LinkTotals::optical_share>(
      "optical_share", "share of links",
      "links, those of endpoints included, that take modules or an optical cable");
  optical.is_priced = true;
  optical.wording = {.form = Wording::Form::share};
  return {bundles, cabling_metric<&LinkTotals::longest>("longest_cable", "m", "the longest cable or fibre"),
          optical};
}

}  // namespace topofront
