// What a table says of its links beside their ends: ports, speeds and quantities.
#pragma once

#include "engine/io/graphs/edge_columns.hpp"
#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// Adds a cable for each row. `pairs` has the devices at its ends.
void add_cables(Fabric& fabric, const TextFile& file, const EdgeColumns& columns,
                std::span<const Edge> pairs);

/// Whether the name could be DEVICE:PORT.
bool has_port(std::string_view name);

/// If such names have one peer each, and their devices recur: the fabric of those devices.
std::optional<Fabric> split_ports(const Fabric& fabric);

}  // namespace topofront
