#include "search/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/bills.hpp"
#include "engine/base/text.hpp"

namespace topofront {

bool Constraint::holds(const Value& value) const {
  return value.number && (!min || std::is_gteq(compare(value, Value{min}))) &&
         (!max || std::is_lteq(compare(value, Value{max})));
}

bool Constraint::may_hold(const Bounds& bounds) const {
  return !bounds.is_empty && (!min || !bounds.most || *bounds.most >= *min) &&
         (!max || !bounds.least || *bounds.least <= *max);
}

bool Constraint::is_left_open(const Value& value) const {
  return min && metric->is_bracketed && value.number < min && value.bounds().most >= min;
}

std::vector<Constraint> Scenario::heuristic_floors() const {
  std::vector<Constraint> floors;
  for (const Constraint& constraint : constraints) {
    if (constraint.min && constraint.metric->proof != nullptr)
      floors.push_back({constraint.metric, constraint.min});
  }
  return floors;
}

std::string Constraint::str() const {
  if (min && max)
    return *min == *max ? fmt::format("{} = {}", metric->name, min->str())
                        : fmt::format("{} <= {} <= {}", min->str(), metric->name, max->str());
  return fmt::format("{} {} {}", metric->name, min ? ">=" : "<=", (min ? min : max)->str());
}

const Constraint* Scenario::constraint_on(std::string_view metric) const {
  const auto found = std::find_if(constraints.begin(), constraints.end(),
                                  [&](const Constraint& c) { return c.metric->name == metric; });
  return found == constraints.end() ? nullptr : &*found;
}

Constraint& Scenario::constraint_for(const Metric& metric) {
  const auto place = std::ranges::lower_bound(constraints, &metric, {}, &Constraint::metric);
  return place != constraints.end() && place->metric == &metric ? *place
                                                                : *constraints.insert(place, {&metric});
}

Envelope Scenario::envelope() const {
  const auto interval = [&](std::string_view metric) {
    Interval limits;
    const Constraint* constraint = constraint_on(metric);
    if (constraint != nullptr && constraint->min) limits.min = constraint->min->ceil();
    if (constraint != nullptr && constraint->max) limits.max = constraint->max->ceil();
    return limits;
  };
  // Every node needs a switch, and every endpoint a port on one, so a budget limits both.
  Interval nodes = interval("nodes");
  Interval endpoints = interval("endpoints");
  for (const auto& [metric, resource] : {std::pair("cost", &Part::price), std::pair("power", &Part::watts)}) {
    const Count budget = interval(metric).max;
    if (budget == kUnbounded) continue;
    Count most_nodes = 0;
    Count most_ports = 0;
    for (const Part& part : model.catalogue->switches) {
      const Count ports = part.size * (model.hardware.endpoint_gbps ? part.split : 1);
      const Rational affordable =
          part.*resource == 0 ? Rational(kUnbounded) : Rational(Wide{budget} * kMillionths, part.*resource);
      most_nodes = std::max(most_nodes, affordable.floor());
      most_ports = std::max(most_ports, (affordable * ports).floor());
    }
    if (most_ports < kMaxNodes) {
      nodes.max = std::min(nodes.max, most_nodes);
      if (!model.hardware.populate) endpoints.max = std::min(endpoints.max, most_ports);
    }
  }
  const bool rewards_size = std::any_of(objectives.begin(), objectives.end(), [](const Objective& objective) {
    return objective.maximize && objective.metric->measures == Measures::size;
  });
  const Count radix = interval("radix").max;
  return {nodes,
          interval("links"),
          endpoints,
          interval("degree").max,
          radix < kUnbounded ? std::max<Count>(0, radix - model.hardware.spare_ports) : radix,
          interval("diameter").max,
          interval("mean_path").max,
          rewards_size};
}

Cluster sized(const Cluster& cluster, Size size) {
  if (size == Size::installed) return cluster;
  return cluster.at_size(size == Size::first ? cluster.hardware().first_populate : std::nullopt);
}

std::vector<Check> Scenario::checks() const {
  const Hardware& hardware = model.hardware;
  std::vector<Check> all;
  for (size_t i = 0; i < constraints.size(); ++i) {
    auto [metric, min, max] = constraints[i];
    if (max && &constraints[i] == constraint_on("radix")) max = *max - hardware.spare_ports;
    if (hardware.populate && max &&
        (metric->measures == Measures::ports || metric->measures == Measures::distance))
      all.push_back({{metric, {}, max}, i, Size::whole});
    if (hardware.populate && metric->measures == Measures::ports) max.reset();  // what stands has no more
    const bool is_floor = min && metric->measures == Measures::bandwidth;
    if (hardware.populate && is_floor) all.push_back({{metric, min, {}}, i, Size::whole});
    if (min || max) all.push_back({{metric, min, max}, i});
    if (hardware.first_populate && is_floor) all.push_back({{metric, min, {}}, i, Size::first});
  }
  return all;
}

Scenario Scenario::only(const Searched& selection) const {
  Scenario alone = *this;
  alone.selections = {selection};
  return alone;
}

Model Scenario::model_for_one_design() const {
  Model plain = model;
  plain.workload = {};
  plain.hardware.first_populate.reset();
  return plain;
}

Settings Scenario::settings(Settings base) const {
  base.model = model;
  std::map<Copies, BillBounds> bounds;
  for (const Searched& selection : selections) {
    for (const Copies& copies : selection.copies) {
      if (!bounds.contains(copies)) bounds.emplace(copies, bill_bounds_of(model, copies));
    }
  }
  base.bill_bounds = std::make_shared<const std::map<Copies, BillBounds>>(std::move(bounds));
  return base;
}

std::vector<const Metric*> Scenario::named_metrics() const {
  std::vector<const Metric*> metrics = report_metrics;
  for (const Metric* metric : tested_metrics()) metrics.push_back(metric);
  return metrics;
}

const Metric& buildable_test() { return metric_named("cost"); }

std::vector<const Metric*> Scenario::tested_metrics() const {
  std::vector<const Metric*> metrics;
  if (must_be_buildable) metrics.push_back(&buildable_test());
  for (const Constraint& constraint : constraints) metrics.push_back(constraint.metric);
  for (const Objective& objective : objectives) metrics.push_back(objective.metric);
  return metrics;
}

size_t lead_objective(const std::vector<Objective>& objectives) {
  const auto price = std::ranges::find_if(objectives, [](const Objective& objective) {
    return objective.metric->wording.form == Wording::Form::money && !objective.maximize;
  });
  return price == objectives.end() ? 0 : price - objectives.begin();
}

std::string describe(const std::vector<Objective>& objectives) {
  std::vector<std::string> clauses;
  for (const bool maximize : {true, false}) {
    std::vector<std::string> names;
    for (const Objective& objective : objectives) {
      if (objective.maximize == maximize) names.emplace_back(objective.metric->name);
    }
    if (!names.empty())
      clauses.push_back(fmt::format("{} {}", maximize ? "maximize" : "minimize", join(names, ", ")));
  }
  return join(clauses, "; ");
}

}  // namespace topofront
