// The graph of a fabric. Switches become nodes, and each cable from one to a server becomes an endpoint.
#pragma once

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// Applies the options `servers` and `exclude`, and counts each cable once. Hosts come first, and a host's
/// endpoints are in the order of its ports. Throws InputError for a port with two cables, and if no switch is
/// left.
StoredGraph build_fabric(Fabric fabric, const ReadOptions& options);

/// The same for a graph from a format that does not tell servers from switches.
StoredGraph with_chosen_devices(StoredGraph graph, const std::string& file, const ReadOptions& options);

}  // namespace topofront
