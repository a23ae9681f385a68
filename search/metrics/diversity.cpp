// Path diversity: how many shortest paths join two hosts, and how many short ones share no link.
#include <fmt/format.h>

#include "engine/analysis/loads.hpp"
#include "engine/flow/disjoint_paths.hpp"
#include "engine/flow/multiplicity.hpp"
#include "search/metrics/metric.hpp"

namespace topofront {
namespace {

struct Shortest {
  static constexpr Method kMethod{"path multiplicity", 1};

  static PathSpread spread(Analysis& analysis, bool keeps_pairs) {
    std::vector<Symmetry> symmetries;
    const LoadRequest request = analysis.facet<Loads>().request(false, symmetries);
    return path_multiplicity(analysis.graph(), request, keeps_pairs);
  }
  static Bounds bounds(Analysis& /*analysis*/, Count /*p*/) { return {1}; }
};

struct Disjoint {
  static constexpr Method kMethod{"disjoint paths", 1};

  static PathSpread spread(Analysis& analysis, bool /*keeps_pairs*/) {
    const Graph& graph = analysis.graph();
    return disjoint_paths(graph, analysis.settings().seed, analysis.spare_memory(), analysis.settings().tick);
  }
  /// Each path takes a link of its own at the host.
  static Bounds bounds(Analysis& analysis, Count /*p*/) { return {1, analysis.degrees().highest_at_host}; }
};

template <typename Kind>
class MeanPaths : public Facet {
 public:
  explicit MeanPaths(Analysis& analysis) : analysis_(analysis) {}

  /// Empty where the mean path is.
  Value value() {
    if (!found_) {
      const Settings& settings = analysis_.settings();
      const auto inputs = [&] { return fmt::format("{} seed={}", settings.exact_load_work, settings.seed); };
      found_ = analysis_.memo().recall(Kind::kMethod, inputs, [&] { return count(); });
    }
    const std::optional<Rational> mean = found_->find("mean");
    return mean && found_->at("estimate") == 1 ? Value::estimate(*mean, Kind::bounds(analysis_, 1))
                                               : Value{mean};
  }

 private:
  Fields count() {
    if (analysis_.topology().hosts() < 2 || !analysis_.is_connected()) return {};
    const PathSpread spread = Kind::spread(analysis_, false);
    return {{"mean", spread.mean}, {"estimate", spread.is_estimate ? 1 : 0}};
  }

  Analysis& analysis_;
  std::optional<Fields> found_;
};

template <typename Kind>
Metric of_paths(Metric metric) {
  metric.unit = "paths";
  metric.evaluate = [](const Cluster& cluster) { return cluster.network().facet<MeanPaths<Kind>>().value(); };
  metric.methods = {Kind::kMethod};
  metric.bound = of_network<Kind::bounds>;
  metric.spread = [](Analysis& analysis) { return Kind::spread(analysis, true); };
  metric.wording.better = Wording::Better::more;
  return metric;
}

/// A search for each target, and for each pair a look at the links near both ends.
Work disjoint_work(Analysis& analysis) {
  const double degree = arcs_of(analysis) / nodes_of(analysis);
  return 200 * arcs_of(analysis) +
         kDisjointSample * std::min(4 * degree * degree + 200, 2 * arcs_of(analysis));
}

}  // namespace

std::vector<Metric> diversity_metrics() {
  return {of_paths<Shortest>(
              {.name = "path_multiplicity",
               .help = "mean number of shortest paths between two hosts; parallel links count apart",
               .stage = Stage::loads,
               .work = [](Analysis& analysis) { return load_work(analysis) / 2; },
               .grows_with_distance = true,
               .wording = {.label = "shortest paths per pair"}}),
          of_paths<Disjoint>(
              {.name = "disjoint_paths",
               .help = "mean number of paths between two hosts that share no link, and are at most "
                       "one hop longer than the shortest; greedy and sampled",
               .stage = Stage::trials,
               .work = disjoint_work,
               .wording = {.label = "disjoint paths per pair"}})};
}

}  // namespace topofront
