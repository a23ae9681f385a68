#include "mapping/cluster_mapper.hpp"

namespace topofront {
namespace {

MapOptions map_options(const Settings& settings) {
  const WorkloadSettings& workload = settings.model.workload;
  return {workload.objective.value_or(MapObjective::dilation), workload.effort, settings.seed};
}

}  // namespace

Mapping map_cluster(const Traffic& traffic, const Machine& machine, const Cluster& cluster) {
  const MapOptions options = map_options(cluster.settings());
  cluster.network().reserve_beside_graph(most_mapping_bytes(traffic, machine, options));
  return map_traffic(traffic, machine, options);
}

DomainMapping map_cluster(const Traffic& traffic, const DomainMachine& machine, const Cluster& cluster) {
  const MapOptions options = map_options(cluster.settings());
  cluster.network().reserve_beside_graph(mapping_bytes(traffic, machine, options));
  return map_on_domains(traffic, machine, options);
}

}  // namespace topofront
