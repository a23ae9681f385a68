// One question put to the search: constraints, objectives, and the designs to consider.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/design/design.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {

/// Bounds are inclusive. With neither, it asks only that the metric have a value.
struct Constraint {
  const Metric* metric;
  std::optional<Rational> min;
  std::optional<Rational> max;

  /// An empty value fails.
  [[nodiscard]] bool holds(const Value& value) const;
  [[nodiscard]] bool may_hold(const Bounds& bounds) const;
  /// "1000 <= nodes <= 20000".
  [[nodiscard]] std::string str() const;
};

struct Objective {
  const Metric* metric;
  bool maximize;
};

struct Scenario {
  std::string name;  ///< empty unless it is a row of a table
  Location where;
  std::vector<Constraint> constraints;
  std::vector<Objective> objectives;
  std::vector<Selection> selections;
  std::vector<const Metric*> report_metrics;
  Model model;
  std::vector<std::string> files;  ///< that it names: a catalogue, traffic, graphs
  std::vector<std::string> notes;  ///< what the user should know about how the file was read

  /// Null if the metric has none.
  [[nodiscard]] const Constraint* constraint_on(std::string_view metric) const;
  [[nodiscard]] Envelope envelope() const;
  /// `base`, with this scenario's model.
  [[nodiscard]] Settings settings(Settings base) const;
  /// Makes designs that no parts can build infeasible.
  void require_buildable();
  /// Every metric that the scenario names.
  [[nodiscard]] std::vector<const Metric*> named_metrics() const;
  /// Those and the always-reported ones, as a report orders them.
  [[nodiscard]] std::vector<const Metric*> columns() const { return metric_columns(named_metrics()); }
};

/// "maximize nodes; minimize degree, diameter".
std::string describe(const std::vector<Objective>& objectives);

}  // namespace topofront
