// The share of links that can fail at random. This file is all that a costly metric takes: a facet that
// computes and caches it, a bound, and its entry.
#include <fmt/format.h>

#include <algorithm>

#include "engine/distances/faults.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {
namespace {

/// A spanning tree must be left.
Bounds resilience_bounds(Analysis& analysis, Count /*p*/) {
  const Wide links = std::max<Wide>(analysis.degrees().links, 1);
  return {0, Rational(std::max<Wide>(0, links - (analysis.topology().hosts() - 1)), links)};
}

class Resilience : public Facet {
 public:
  static constexpr Method kMethod{"resilience", 1};

  explicit Resilience(Analysis& analysis) : analysis_(analysis) {}

  Value value() {
    if (analysis_.topology().hosts() < 2) return {};
    if (!share_) {
      const auto inputs = [&] { return fmt::format("seed={}", analysis_.settings().seed); };
      share_ = analysis_.memo().recall(kMethod, inputs, [&] { return run_trials(); }).at("share");
    }
    return Value::estimate(*share_, resilience_bounds(analysis_, 1));
  }

 private:
  /// The kernel keeps within the memory that it is given. One that cannot would call require_spare() first.
  Fields run_trials() {
    const Settings& settings = analysis_.settings();
    const Graph& graph = analysis_.graph();
    return {{"share", resilience(graph, settings.seed, analysis_.spare_memory(), settings.tick).value()}};
  }

  Analysis& analysis_;
  std::optional<Rational> share_;
};

}  // namespace

std::vector<Metric> resilience_metrics() {
  return {{.name = "resilience",
           .unit = "share of links",
           .help = "links that can fail at random before endpoints are cut off; the median of 101 trials",
           .stage = Stage::trials,
           .evaluate = [](const Cluster& cluster) { return cluster.network().facet<Resilience>().value(); },
           .methods = {Resilience::kMethod},
           .work = [](Analysis& analysis) { return kResilienceTrials * 8 * arcs_of(analysis); },
           .bound = of_network<resilience_bounds>,
           .wording = {.form = Wording::Form::share, .better = Wording::Better::more}}};
}

}  // namespace topofront
