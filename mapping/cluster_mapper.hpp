// Maps traffic as a cluster's settings ask, within its share of the run's memory.
#pragma once

#include "mapping/domain_mapper.hpp"

namespace topofront {

/// The machine must be the cluster's. Each waits until the memory that it may need is free.
Mapping map_cluster(const Traffic& traffic, const Machine& machine, const Cluster& cluster);
DomainMapping map_cluster(const Traffic& traffic, const DomainMachine& machine, const Cluster& cluster);

}  // namespace topofront
