// One question put to the search: constraints, objectives, and the designs to consider.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "engine/design/design.hpp"
#include "search/metrics/metric_table.hpp"
#include "search/scenario/invention.hpp"

namespace topofront {

/// Bounds are inclusive, and at least one is set.
struct Constraint {
  const Metric* metric;
  std::optional<Rational> min;
  std::optional<Rational> max;

  /// An empty value fails.
  [[nodiscard]] bool holds(const Value& value) const;
  [[nodiscard]] bool may_hold(const Bounds& bounds) const;
  /// Whether the min of a bracketed metric lies between the value and its upper bound.
  [[nodiscard]] bool is_left_open(const Value& value) const;
  /// "1000 <= nodes <= 20000".
  [[nodiscard]] std::string str() const;
};

/// With `populate`, a design is judged at up to three sizes.
enum class Size { whole, installed, first };

/// The cluster at that size.
Cluster sized(const Cluster& cluster, Size size);

/// What one constraint asks at one size.
struct Check {
  Constraint constraint;
  size_t index;  ///< in Scenario::constraints
  Size size = Size::installed;
};

/// The part of a family that a search covers, with its planes and rails.
struct Searched : Selection {
  using Selection::Selection;

  std::array<Range, 2> copy_ranges = {};  ///< of copy_parameters()
  std::vector<Copies> copies = {{}};      ///< that those come to
  std::optional<Selection> twin = {};     ///< that some of its designs are left to
  Count most_nodes = kUnbounded;          ///< in one copy, beside what the constraints allow
  /// The values of p for each invented graph among its files, in place of the range.
  std::map<std::string, std::vector<Count>> own_p = {};
  std::set<std::string> named_too =
      {};  ///< those of them that the question names, which keep the range as well
};

struct Invention {
  InventionSettings settings;
  /// Jellyfish, whose sizes are tried, and whose bounds hold for any regular graph.
  Searched stand_in;
  Location where;
  std::string outcome = {};  ///< in words, once the graphs are invented
};

/// The rule of Scenario::must_be_buildable, in words.
inline constexpr const char* kBuildableText = "buildable from the catalogue's parts";

/// The metric that has no value for a design that breaks that rule.
const Metric& buildable_test();

/// What the user should know about how a question was read.
struct Remark {
  std::string text;
  bool warns = false;  ///< the answer may mislead
};

struct Objective {
  const Metric* metric;
  bool maximize;
};

/// What a report compares its designs with: a design, or the best that a family has for the question.
using Baseline = std::variant<Design, Searched>;

struct Scenario {
  std::string name;  ///< empty unless it is a row of a table
  Location where;
  std::vector<Constraint> constraints;
  std::vector<Objective> objectives;
  std::vector<Searched> selections;
  std::vector<const Metric*> report_metrics;
  Model model;
  bool must_be_buildable = false;  ///< a design that no parts can build is infeasible
  std::vector<std::string> files;  ///< its own, and those that it names: a catalogue, traffic, graphs
  std::vector<Remark> notes;
  std::optional<Baseline> baseline = {};
  Rational tolerance = 0;  ///< within which one row of the front may stand for another
  std::optional<Invention> invention = {};
  std::string piped_digest = {};  ///< of standard input, if it was read from there

  /// Null if the metric has none.
  [[nodiscard]] const Constraint* constraint_on(std::string_view metric) const;
  /// Adds one without bounds, in the order of the metrics, if it has none.
  Constraint& constraint_for(const Metric& metric);
  /// Of all copies together.
  [[nodiscard]] Envelope envelope() const;
  /// The constraints themselves, unless ports are kept spare or endpoints left out. The whole design must
  /// then meet the limits on ports and distance, and it and the first size the floors on bandwidth.
  [[nodiscard]] std::vector<Check> checks() const;
  /// The same question for that part of one family alone.
  [[nodiscard]] Scenario only(const Searched& selection) const;
  /// Without what only a search uses: the workload and the first size.
  [[nodiscard]] Model model_for_one_design() const;
  /// `base`, with this scenario's model.
  [[nodiscard]] Settings settings(Settings base) const;
  /// Those that decide feasibility and the front. Cost comes first if designs must be buildable, as the bill
  /// tells that.
  [[nodiscard]] std::vector<const Metric*> tested_metrics() const;
  /// Those, and the ones that are only reported.
  [[nodiscard]] std::vector<const Metric*> named_metrics() const;
  /// Those and the always-reported ones, as a report orders them.
  [[nodiscard]] std::vector<const Metric*> columns() const { return metric_columns(named_metrics()); }
  /// The mins that a design can meet without proof, as their metrics have a separate one.
  [[nodiscard]] std::vector<Constraint> heuristic_floors() const;
};

/// The place of the objective that a buyer looks at first: the price if that is one, or else the first.
size_t lead_objective(const std::vector<Objective>& objectives);

/// "maximize nodes; minimize degree, diameter".
std::string describe(const std::vector<Objective>& objectives);

}  // namespace topofront
