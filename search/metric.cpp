#include "search/metric.hpp"

#include <algorithm>
#include <array>

#include "engine/bfs.hpp"
#include "engine/error.hpp"
#include "engine/moore.hpp"
#include "engine/text.hpp"

namespace topofront {
namespace {

Count nodes_of(const Analysis& analysis) { return analysis.topology().nodes(); }

Value density(Analysis& analysis, Count /*p*/) {
  const Count dimension = analysis.topology().outline().dimension;
  if (dimension == 0 || !analysis.paths()) return {};
  return {Rational(nodes_of(analysis)) / Rational(analysis.paths()->diameter).pow(dimension)};
}

Value edge_density(Analysis& analysis, Count /*p*/) {
  const Count nodes = nodes_of(analysis);
  if (nodes < 2) return {};
  return {Rational(2 * analysis.degrees().links, Wide{nodes} * (nodes - 1))};
}

Value moore_ratio_of(Analysis& analysis, Count /*p*/) {
  if (analysis.topology().hosts() != nodes_of(analysis) || !analysis.paths()) return {};
  return moore_ratio(nodes_of(analysis), analysis.degrees().highest, analysis.paths()->diameter);
}

Bounds moore_ratio_bounds(Analysis& analysis, Count /*p*/) {
  // A capped Moore bound is below the true one, so the quotient is still an upper bound.
  return {0, Rational(nodes_of(analysis),
                      moore_bound(analysis.degrees().highest, analysis.path_bounds().least.diameter))};
}

Value components(Analysis& analysis, Count /*p*/) {
  // A family that can bound its paths is connected.
  const bool is_connected = analysis.settings().use_structure && analysis.topology().path_bounds();
  return {is_connected ? 1 : count_components(analysis.graph())};
}

constexpr std::array kMetrics = {
    Metric{"nodes", "switches", "vertices: routers or switches", Stage::counts, true, true,
           [](Analysis& a, Count) { return Value{nodes_of(a)}; }},
    Metric{"links", "links", "links between nodes; endpoint cables are not counted", Stage::counts, true,
           true, [](Analysis& a, Count) { return Value{a.degrees().links}; }},
    Metric{"lowest_degree", "links", "fewest links at a node", Stage::counts, true, true,
           [](Analysis& a, Count) { return Value{a.degrees().lowest}; }},
    Metric{"degree", "links", "most links at a node", Stage::counts, true, true,
           [](Analysis& a, Count) { return Value{a.degrees().highest}; }},
    Metric{"endpoints", "ports", "server ports in the whole network", Stage::counts, true, true,
           [](Analysis& a, Count p) { return Value{a.endpoints(p)}; }},
    Metric{"radix", "ports", "most ports in use at a node: links plus endpoints", Stage::counts, true, true,
           [](Analysis& a, Count p) { return Value{a.radix(p)}; }},
    Metric{"diameter", "hops", "largest distance between hosting nodes", Stage::distances, true, true,
           [](Analysis& a, Count) { return a.paths() ? Value{a.paths()->diameter} : Value{}; },
           [](Analysis& a, Count) {
             return Bounds{a.path_bounds().least.diameter, a.path_bounds().most.diameter};
           }},
    Metric{"mean_path", "hops", "mean distance between distinct hosting nodes", Stage::distances, false, true,
           [](Analysis& a, Count) { return a.paths() ? Value{a.paths()->mean} : Value{}; },
           [](Analysis& a, Count) {
             return Bounds{a.path_bounds().least.mean, a.path_bounds().most.mean};
           }},
    Metric{"density", "ratio", "nodes / diameter^n, for lattices of dimension n", Stage::distances, false,
           true, density},
    Metric{"edge_density", "ratio", "links / pairs of nodes", Stage::counts, false, true, edge_density},
    Metric{"moore_ratio", "ratio",
           "nodes / the Moore bound for this degree and diameter; direct networks only", Stage::distances,
           false, true, moore_ratio_of, moore_ratio_bounds},
    Metric{"components", "parts",
           "connected parts of the graph; with more than one there may be no diameter or mean path",
           Stage::distances, true, false, components},
};

}  // namespace

std::string_view stage_name(Stage stage) {
  constexpr std::array<std::string_view, kStages> kNames = {"counts", "distances"};
  return kNames[static_cast<size_t>(stage)];
}

std::span<const Metric> all_metrics() { return kMetrics; }

const Metric* find_metric(std::string_view name) {
  const std::string plain = identifier(name);
  const auto* found = std::find_if(kMetrics.begin(), kMetrics.end(),
                                   [&](const Metric& metric) { return metric.name == plain; });
  return found == kMetrics.end() ? nullptr : found;
}

const Metric& metric_named(std::string_view name) {
  if (const Metric* metric = find_metric(name)) return *metric;
  std::vector<std::string> names;
  names.reserve(kMetrics.size());
  for (const Metric& metric : kMetrics) names.emplace_back(metric.name);
  throw InputError(unknown_name("metric", name, names));
}

std::vector<const Metric*> metric_columns(const std::vector<const Metric*>& named) {
  std::vector<const Metric*> columns;
  for (const Metric& metric : kMetrics) {
    if (metric.always_reported || std::find(named.begin(), named.end(), &metric) != named.end())
      columns.push_back(&metric);
  }
  return columns;
}

bool is_immediate(Stage stage, Analysis& analysis) {
  return stage == Stage::counts || (stage == Stage::distances && analysis.knows_paths());
}

}  // namespace topofront
