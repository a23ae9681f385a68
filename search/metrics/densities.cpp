// How many nodes and links a network packs into its diameter and its pairs.
#include "engine/graph/moore.hpp"
#include "search/metrics/from_distances.hpp"

namespace topofront {
namespace {

Value density(Analysis& analysis, Count /*p*/) {
  const Count dimension = analysis.topology().outline().dimension;
  if (dimension == 0 || !analysis.paths()) return {};
  return {Rational(analysis.topology().nodes()) / Rational(analysis.paths()->diameter).pow(dimension)};
}

Value edge_density(Analysis& analysis, Count /*p*/) {
  const Count nodes = analysis.topology().nodes();
  if (nodes < 2) return {};
  return {Rational(2 * analysis.degrees().links, Wide{nodes} * (nodes - 1))};
}

Value moore_ratio_of(Analysis& analysis, Count /*p*/) {
  if (analysis.topology().hosts() != analysis.topology().nodes() || !analysis.paths()) return {};
  return moore_ratio(analysis.topology().nodes(), analysis.degrees().highest, analysis.paths()->diameter);
}

Bounds moore_ratio_bounds(Analysis& analysis, Count /*p*/) {
  // A capped Moore bound is below the true one, so the quotient is still an upper bound.
  return {0, Rational(analysis.topology().nodes(),
                      moore_bound(analysis.degrees().highest, analysis.path_bounds().least.diameter))};
}

}  // namespace

std::vector<Metric> density_metrics() {
  std::vector<Metric> metrics = {
      from_distances({.name = "density",
                      .unit = "ratio",
                      .help = "nodes / diameter^n, for lattices of dimension n",
                      .evaluate = of_network<density>}),
      {.name = "edge_density",
       .unit = "ratio",
       .help = "links / pairs of nodes",
       .evaluate = of_network<edge_density>},
      from_distances({.name = "moore_ratio",
                      .unit = "ratio",
                      .help = "nodes / the Moore bound for this degree and diameter; direct networks only",
                      .evaluate = of_network<moore_ratio_of>,
                      .bound = of_network<moore_ratio_bounds>,
                      .wording = {"Moore ratio"}})};
  for (Metric& metric : metrics) {
    metric.always_reported = true;
    metric.prominence = Prominence::minor;
  }
  return metrics;
}

}  // namespace topofront
