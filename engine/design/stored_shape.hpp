// Lets a graph that is held in memory go wherever a design does.
#pragma once

#include <memory>
#include <string>

#include "engine/design/design.hpp"
#include "engine/graph/stored_graph.hpp"

namespace topofront {

std::unique_ptr<Topology> stored_topology(std::shared_ptr<const StoredGraph> graph);

/// What the topology was made from; an empty one if it is a family's own. It lives as long as the shape.
const StoredGraph& stored_graph_of(const Topology& topology);

/// It is named graph:NAME, needs no registry, and is cached by its content.
Shape stored_shape(StoredGraph graph, const std::string& name);
/// The same for one that is about to be saved, and is named file:PATH.
Shape saved_shape(StoredGraph graph, const std::string& path);
/// Whether one of those two made it.
bool is_from_memory(const Shape& shape);

}  // namespace topofront
