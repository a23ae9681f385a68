// The totals of a bill: money, power, cable and racks.
#include "engine/analysis/bills.hpp"
#include "search/metrics/metric.hpp"
#include "search/metrics/range_view.hpp"

namespace topofront {
namespace {

Work bill_work(Analysis& analysis) { return 10'000 + 10 * arcs_of(analysis) + 50 * nodes_of(analysis); }

/// A design that no parts can build has no priced totals.
template <auto kLeast, bool kIsPriced>
Bounds bounds_of(const LeastBill& least) {
  return {least.*kLeast, {}, kIsPriced && !least.is_buildable};
}

template <auto kTotal, auto kLeast, bool kIsPriced>
Metric bill_metric(std::string_view name, std::string_view unit, std::string_view help) {
  return {
      .name = name,
      .unit = unit,
      .help = help,
      .stage = Stage::layout,
      .evaluate = [](const Cluster& cluster) { return Value{bills_of(cluster).totals(cluster).*kTotal}; },
      .methods = {Bills::kMethod},
      .work = bill_work,
      .is_paid_by_each_p = true,
      .bound =
          [](const Cluster& cluster) {
            return bounds_of<kLeast, kIsPriced>(bills_of(cluster).least(cluster));
          },
      .trend = Trend::rises,
      .range_bound = [](const RangeView& range) { return bounds_of<kLeast, kIsPriced>(range.least_bill()); },
      .bounds_any_part = true,
      .is_priced = kIsPriced,
      .wording = {.better = Wording::Better::less, .unit = unit == "m" ? unit : ""}};
}

/// `metric` is the priced total that is shared out.
template <auto kTotal, auto kLeast>
Metric per_endpoint(Metric metric, std::string_view name, std::string_view label, std::string_view help) {
  metric.name = name;
  metric.wording.label = label;
  metric.help = help;
  metric.trend = Trend::unknown;
  metric.evaluate = [](const Cluster& cluster) {
    const std::optional<Rational> total = bills_of(cluster).totals(cluster).*kTotal;
    return total ? Value{*total / cluster.endpoints()} : Value{};
  };
  metric.bound = [](const Cluster& cluster) {
    Bounds bounds = bounds_of<kLeast, true>(bills_of(cluster).least(cluster));
    bounds.least = *bounds.least / cluster.endpoints();
    return bounds;
  };
  metric.range_bound = [](const RangeView& range) {
    Bounds bounds = bounds_of<kLeast, true>(range.least_bill());
    const std::optional<Rational> endpoints = range.endpoints().most;
    bounds.least = endpoints && *endpoints > 0 ? *bounds.least / *endpoints : 0;
    return bounds;
  };
  return metric;
}

}  // namespace

std::vector<Metric> cost_metrics() {
  Metric racks = bill_metric<&BillTotals::racks, &LeastBill::racks, false>(
      "racks", "racks", "racks that hold the nodes and their endpoints");
  racks.is_count = true;
  Metric cost = bill_metric<&BillTotals::cost, &LeastBill::cost, true>(
      "cost", "catalogue currency", "price of all switches, cables and optics");
  cost.wording.form = Wording::Form::money;
  Metric power = bill_metric<&BillTotals::watts, &LeastBill::watts, true>(
      "power", "W", "power drawn by all switches, cables and optics");
  power.needs_watts = true;
  power.wording.form = Wording::Form::watts;
  return {cost,
          per_endpoint<&BillTotals::cost, &LeastBill::cost>(cost, "cost_per_endpoint", "cost per server",
                                                            "cost / endpoints"),
          power,
          per_endpoint<&BillTotals::watts, &LeastBill::watts>(power, "power_per_endpoint", "power per server",
                                                              "power / endpoints"),
          bill_metric<&BillTotals::metres, &LeastBill::metres, false>(
              "cable_length", "m", "length of all cables, those of endpoints included"),
          racks};
}

}  // namespace topofront
