// Which switches stand when only the first hosts have endpoints. More hosts only ever add switches.
#pragma once

#include <vector>

#include "engine/graph/graph.hpp"

namespace topofront {

/// Raise it if the rule below changes.
inline constexpr int kStandingVersion = 1;

/// Takes the first `hosts` in order. Each brings the switches without endpoints that lie above it, and a
/// shortest path to the others if it has no other way there. Switches that then lead nowhere are left out
/// again. Once every host is in use, all stand. Every link between two switches that stand is installed.
std::vector<bool> standing_nodes(const Graph& graph, Count hosts, const Ticker& tick = {});

}  // namespace topofront
