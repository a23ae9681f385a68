// What a metric is. Constraints, objectives, columns, help, pruning and the cache all go by these fields, and
// not by its name; only Scenario::envelope() and checks() name the sizes, distances, cost and power.
// resilience.cpp is a short example.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/analysis/cluster.hpp"
#include "engine/base/value.hpp"
#include "engine/flow/path_spread.hpp"
#include "search/metrics/work.hpp"

namespace topofront {

/// The order in which a search computes its metrics, cheapest first. All but the first are costly.
enum class Stage { counts, layout, distances, cuts, trials, loads, proofs, flows, permutations, mapping };
inline constexpr size_t kStages = 10;

inline std::string_view stage_name(Stage stage) {
  constexpr std::array<std::string_view, kStages> kNames = {"counts",       "layout", "distances", "cuts",
                                                            "trials",       "loads",  "proofs",    "flows",
                                                            "permutations", "mapping"};
  return kNames[static_cast<size_t>(stage)];
}

/// How a metric's bounds move as p rises, on one wiring with equal hosts.
enum class Trend { steady, rises, falls, unknown };

/// What a metric tells of a network, where that changes how it is treated.
enum class Measures {
  other,
  size,        ///< the families' loops are bounded by it
  bandwidth,   ///< more is better; a min on it, or maximizing it, keeps a free p in check
  congestion,  ///< likewise, but less is better
  ports,       ///< a max on it is a limit on the switches, which are bought for the whole design
  distance,    ///< a max on it holds for the whole design too
};

/// How soon a narrow terminal drops a metric's column.
enum class Prominence { essential, useful, minor };

/// How reports for people speak of a metric.
struct Wording {
  enum class Form { number, money, share, watts };
  enum class Better { neither, less, more };

  std::string_view label = {};  ///< by default its name, with spaces
  Form form = Form::number;
  Better better = Better::neither;
  std::string_view unit = {};     ///< after a number in a sentence, if the label does not say it
  std::string_view assumes = {};  ///< what a buyer who relies on it must know
};

using Evaluator = Value (*)(const Cluster&);
using WorkGuess = Work (*)(Analysis&);
class RangeView;

/// Makes a function of one network and its p into one of a cluster: of one copy, as far as it stands.
template <auto kOfNetwork>
auto of_network(const Cluster& cluster) {
  return kOfNetwork(cluster.network(), cluster.p());
}

/// Set the fields by name, in this order. A costly metric needs `methods` and `work`; the rest is optional.
struct Metric {
  std::string_view name;
  std::string_view unit;
  std::string_view help;
  Stage stage = Stage::counts;
  /// Its value must not depend on what else has been computed.
  Evaluator evaluate = nullptr;

  /// All those that its value comes from. Their versions go into the key of a cached search.
  std::vector<Method> methods = {};
  /// Metrics of a stage that share their work name the same function, and it is counted once.
  WorkGuess work = nullptr;
  bool is_paid_by_each_p = false;
  /// Whether this wiring's value needs no real work after all.
  bool (*is_known)(Analysis&) = nullptr;

  /// Must hold the value, and cost far less. It may tighten as the analysis learns more.
  Bounds (*bound)(const Cluster&) = nullptr;
  Trend trend = Trend::steady;
  /// The same for every design of a range.
  Bounds (*range_bound)(const RangeView&) = nullptr;
  /// Whether both bounds allow for endpoints that are left out, without finding what stands. Else neither is
  /// asked.
  bool bounds_any_part = false;
  /// Does one more part of the work, after which bound() may make the rest needless. False if none is left.
  bool (*sketch)(const Cluster&) = nullptr;
  WorkGuess sketch_work = nullptr;
  /// A lower bound that takes work to prove, and so is sought only for reported estimates.
  Evaluator proof = nullptr;
  std::string_view unproved_basis = {};  ///< what such an estimate holds on, in words
  /// A lower bound that takes no work, however few endpoints are installed.
  Rational (*assured)(const Cluster&) = nullptr;
  /// Finds the value again on a plain analysis, and has a checker work out what its certificate proves.
  /// Nothing if that would take too long.
  std::optional<Bounds> (*certify)(const Cluster&) = nullptr;
  /// The pairs that its mean is over, for a network with two hosts or more.
  PathSpread (*spread)(Analysis&) = nullptr;

  bool is_count = false;     ///< takes whole values only
  bool is_priced = false;    ///< depends on the catalogue
  bool needs_watts = false;  ///< it is empty for a design with a part whose watts are not given
  bool needs_workload = false;
  bool needs_rate = false;  ///< it is empty without endpoint_gbps
  /// A value with an upper bound lies just below it, or was cut short, so a min between them is worth a note.
  bool is_bracketed = false;
  bool grows_with_distance = false;  ///< so maximizing it alone rewards long paths
  Measures measures = Measures::other;
  bool always_reported = false;  ///< else computed only when named
  Prominence prominence = Prominence::useful;
  Wording wording = {};

  /// Whether evaluate() would answer without real work.
  [[nodiscard]] bool is_immediate(const Cluster& cluster) const {
    return cluster.is_at_hand() &&
           (stage == Stage::counts || (is_known != nullptr && is_known(cluster.network())));
  }
  /// What is known of the value without real work.
  [[nodiscard]] Bounds bounds(const Cluster& cluster) const {
    if (!bounds_any_part && !cluster.is_at_hand()) return {};
    if (bound != nullptr) return bound(cluster);
    if (stage != Stage::counts) return {};
    const std::optional<Rational> value = evaluate(cluster).number;
    return {value, value};
  }
};

}  // namespace topofront
