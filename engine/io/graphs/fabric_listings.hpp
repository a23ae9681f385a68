// Tells a cable that is listed twice from two cables.
#pragma once

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// The same for "Eth1/01" and "Ethernet 1/1", as LLDP has one at each end.
std::string port_key(std::string_view port);

/// Keeps each cable once: by its two ports where it has them, and else as `reversed` says. Throws InputError
/// for a port that leads to two places.
void merge_listings(Fabric& fabric);

/// Whether merge_listings() would throw.
bool reuses_ports(const Fabric& fabric);

}  // namespace topofront
