// Tells when two graphs are one, by McKay and Piperno's nauty.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/graph/graph.hpp"

namespace topofront {

/// A digest of the links and of each node's colour, under the graph's own numbering. Link classes do not
/// count.
std::string numbered_form(const Graph& wiring, std::span<const Count> colours);

/// The same under a numbering that depends on neither's. Graphs with one form are isomorphic, and isomorphic
/// graphs without parallel links have one form. Each step of nauty's search takes the graph's arcs from
/// `work`; nothing if that runs out.
std::optional<std::string> canonical_form(const Graph& wiring, std::span<const Count> colours, Count& work);

}  // namespace topofront
