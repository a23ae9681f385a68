#include "mapping/workload_scores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/model_settings.hpp"

namespace topofront {

MapOptions map_options(const Settings& settings) {
  const WorkloadSettings& workload = settings.model.workload;
  return {workload.objective.value_or(MapObjective::dilation), workload.effort, settings.seed};
}

Fields Mappings::place(Count p) {
  const Traffic& traffic = workload_.traffic();
  if (analysis_.endpoints(p) < traffic.ranks ||
      (analysis_.topology().hosts() > 1 && !analysis_.is_connected()))
    return {};
  const MapOptions options = map_options(analysis_.settings());
  const Machine machine(analysis_, p, analysis_.settings().model.workload.routing);
  analysis_.reserve_beside_graph(mapping_bytes(traffic, machine, options));
  const PlacementScore score = map_traffic(traffic, machine, options).score;
  Fields fields{
      {"dilation", score.dilation}, {"mean_dilation", score.mean_dilation}, {"congestion", score.congestion}};
  if (score.is_cut_short) fields.set("short", 1);
  return fields;
}

const std::optional<WorkloadScores>& Mappings::scores(Count p) {
  if (scores_ && scores_->first == p) return scores_->second;
  const Settings& settings = analysis_.settings();
  const auto inputs = [&] {
    return fmt::format("p={} seed={} {} {}", p, settings.seed, analysis_.capacities().key(),
                       cache_key(kWorkloadGroup, settings.model));
  };
  const Fields found = analysis_.memo().recall(kMethod, inputs, [&] { return place(p); });
  if (!found.find("dilation")) return scores_.emplace(p, std::nullopt).second;
  return scores_
      .emplace(p, WorkloadScores{found.at("dilation"), found.at("mean_dilation"), found.at("congestion"),
                                 found.find("short").has_value()})
      .second;
}

/// At best a rank's heaviest partners share its node, and the next heaviest sit on the nodes next to it.
WorkloadScores Mappings::least(Count p) {
  const Degrees& degrees = analysis_.degrees();
  const bool is_valiant = analysis_.settings().model.workload.routing == Routing::valiant;
  const Wide hops =
      workload_.weight_beyond(p - 1) +
      (is_valiant ? 0 : workload_.weight_beyond(mul_capped(p, degrees.highest_at_host + 1) - 1));
  const Rational dilation = workload_.traffic().unit * hops;
  const Rational capacity = analysis_.capacities().largest * std::max<Wide>(2 * degrees.links, 1);
  // The margin allows for the rounding of link loads.
  return {dilation, Rational(hops, workload_.total()), dilation / capacity * Rational(999'999, 1'000'000)};
}

}  // namespace topofront
