// Turns the speeds of a fabric's cables into capacities.
#pragma once

#include <span>

#include "engine/io/graphs/fabric.hpp"

namespace topofront {

/// Gives `result` its link classes, fastest first, and notes on the cables that are slower than their like.
/// Capacity 1 is the commonest speed of the endpoints, or else of the links. Returns the class of each speed.
std::vector<std::uint8_t> classify_speeds(const Fabric& fabric, std::span<const Fabric::Cable> links,
                                          std::span<const Fabric::Cable> endpoints, StoredGraph& result);

}  // namespace topofront
