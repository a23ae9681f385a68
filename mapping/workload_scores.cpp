#include "mapping/workload_scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/model_settings.hpp"
#include "mapping/cluster_mapper.hpp"

namespace topofront {
namespace {

PlacementScore best_score(const Traffic& traffic, const Cluster& cluster) {
  const Routing routing = cluster.settings().model.workload.routing;
  if (cluster.hardware().domain() > 1)
    return map_cluster(traffic, DomainMachine(cluster, routing), cluster).score;
  return map_cluster(traffic, Machine(cluster.network(), cluster.p(), routing), cluster).score;
}

Fields place_workload(const Cluster& cluster) {
  const Traffic& traffic = cluster.settings().model.workload.loaded->traffic();
  if (cluster.endpoints() < traffic.ranks || (cluster.hosts() > 1 && !cluster.network().is_connected()))
    return {};
  const PlacementScore score = best_score(traffic, cluster);
  Fields fields{
      {"dilation", score.dilation}, {"mean_dilation", score.mean_dilation}, {"congestion", score.congestion}};
  if (score.is_cut_short) fields.set("short", 1);
  return fields;
}

}  // namespace

const std::optional<WorkloadScores>& Mappings::scores(const Cluster& cluster) {
  if (scores_ && scores_->first == cluster.key()) return scores_->second;
  const Settings& settings = analysis_.settings();
  const auto inputs = [&] {
    return fmt::format("{} seed={} {} {}", cluster.cache_inputs(), settings.seed,
                       analysis_.capacities().key(), cache_key(kWorkloadGroup, settings.model));
  };
  const Fields found = analysis_.memo().recall(kMethod, inputs, [&] { return place_workload(cluster); });
  if (!found.find("dilation")) return scores_.emplace(cluster.key(), std::nullopt).second;
  return scores_
      .emplace(cluster.key(), WorkloadScores{found.at("dilation"), found.at("mean_dilation"),
                                             found.at("congestion"), found.find("short").has_value()})
      .second;
}

/// At best a rank's heaviest partners share its domain or its node, in any rail, and the next heaviest sit on
/// the nodes next to that.
WorkloadScores least_scores(const Cluster& cluster) {
  Analysis& network = cluster.network();
  const WorkloadSettings& settings = cluster.settings().model.workload;
  const Workload& workload = *settings.loaded;
  const Degrees& degrees = network.degrees();
  const Count rails = cluster.copies().rails;
  const auto beyond = [&](Count nodes) {
    return workload.weight_beyond(
        add_capped(mul_capped(cluster.p(), rails, nodes) - 1, cluster.hardware().domain() - 1));
  };
  const Wide hops =
      beyond(1) + (settings.routing == Routing::valiant ? 0 : beyond(degrees.highest_at_host + 1));
  const Rational dilation = workload.traffic().unit * hops;
  const Rational capacity = network.capacities().largest * rails * std::max<Wide>(2 * degrees.links, 1);
  // The margin allows for the rounding of link loads.
  return {dilation, Rational(hops, workload.total()), dilation / capacity * Rational(999'999, 1'000'000)};
}

}  // namespace topofront
