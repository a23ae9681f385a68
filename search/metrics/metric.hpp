// The metric table. Constraints, objectives, columns and help all read it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/base/value.hpp"

namespace topofront {

/// What a metric needs, cheapest first. A search works through its metrics in this order.
enum class Stage { counts, layout, distances, cuts, trials, loads, proofs, mapping };
inline constexpr size_t kStages = 8;
std::string_view stage_name(Stage stage);

/// Limits on the value that a metric will have, if it has one. A missing end is open.
struct Bounds {
  std::optional<Rational> least;
  std::optional<Rational> most;
  bool is_empty = false;  ///< it surely has none
};

using Evaluator = Value (*)(Analysis&, Count p);

/// How a metric's bounds move as p rises, on one wiring with equal hosts.
enum class Trend { steady, rises, falls, unknown };

class RangeView;

struct Metric {
  std::string_view name;
  std::string_view unit;
  std::string_view help;
  Stage stage;
  Evaluator evaluate;
  /// Far cheaper than evaluate(), and may tighten as the analysis learns more. Null if there is none.
  Bounds (*bound)(Analysis&, Count p) = nullptr;
  /// One more part of the work, after which bound() may make the rest needless. False if none is left.
  bool (*sketch)(Analysis&, Count p) = nullptr;
  /// A proved lower bound, found for reported rows only. An estimate that meets it is exact.
  Evaluator proof = nullptr;
  /// Over a whole range of designs; null if there is none.
  Bounds (RangeView::*range_bound)() const = nullptr;
  Trend trend = Trend::steady;
  bool is_count = false;         ///< takes whole values only
  bool always_reported = false;  ///< else computed only when named
};

/// The always-reported ones first, in column order.
std::span<const Metric> all_metrics();

/// Ignores case; null if there is none.
const Metric* find_metric(std::string_view name);
/// Throws InputError with the nearest name if there is none.
const Metric& metric_named(std::string_view name);

/// The always-reported metrics and those of `named`, each once, in table order.
std::vector<const Metric*> metric_columns(const std::vector<const Metric*>& named);

/// Whether the metric depends on the catalogue.
inline bool is_priced(const Metric& metric) {
  return metric.name.starts_with("cost") || metric.name.starts_with("power");
}

bool any_is_priced(const std::vector<const Metric*>& metrics);

/// Throws InputError if one of the metrics needs a workload, and the model has none.
void require_workload(const std::vector<const Metric*>& metrics, const Model& model);

/// Whether the stage's metrics would be answered without real work.
bool is_immediate(Stage stage, Analysis& analysis);

}  // namespace topofront
