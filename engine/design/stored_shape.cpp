#include "engine/design/stored_shape.hpp"

#include <algorithm>

namespace topofront {
namespace {

class StoredTopology : public Topology {
 public:
  explicit StoredTopology(std::shared_ptr<const StoredGraph> stored)
      : Topology({.nodes = stored->graph.nodes(),
                  .default_p = stored->endpoints.empty()
                                   ? 1
                                   : *std::max_element(stored->endpoints.begin(), stored->endpoints.end()),
                  .hosts = stored->graph.hosts(),
                  .has_parallel_links = true}),
        stored_(std::move(stored)),
        degrees_(stored_->graph.degrees()),
        has_own_names_(!stored_->cabling.switch_names.empty() &&
                       stored_->cabling.switch_names != stored_->names) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const Graph& graph = stored_->graph;
    for (Count arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; ++arc)
      out.push_back({graph.target(arc), graph.link_class(arc)});
  }
  [[nodiscard]] std::optional<Degrees> degrees() const override { return degrees_; }
  [[nodiscard]] std::span<const Count> attached() const override { return stored_->endpoints; }
  [[nodiscard]] std::vector<std::string> notes() const override { return stored_->notes; }

  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    std::vector<Coordinate> all = {{"name", stored_->names.empty() ? Argument(node + stored_->first_number)
                                                                   : Argument(stored_->names[node])}};
    if (has_own_names_) all.push_back({"switch_name", stored_->cabling.switch_names[node]});
    return all;
  }

  [[nodiscard]] const StoredGraph& stored() const { return *stored_; }

 private:
  std::shared_ptr<const StoredGraph> stored_;
  Degrees degrees_;
  bool has_own_names_;  // beside the ids that a dump gives its switches
};

/// Gives reports the name, parameter and link class that they expect of any design.
class GraphHolder : public Family {
 public:
  GraphHolder(StoredGraph graph, std::string name, const char* family, const char* parameter)
      : Family({.name = family, .parameters = {{.name = parameter, .kind = Parameter::Kind::path}}}),
        graph_(std::make_shared<const StoredGraph>(std::move(graph))),
        name_(std::move(name)) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& /*arguments*/) const override {
    return stored_topology(graph_);
  }
  void enumerate(Space& space) const override { space.offer({name_}); }

 private:
  std::shared_ptr<const StoredGraph> graph_;
  std::string name_;
};

}  // namespace

std::unique_ptr<Topology> stored_topology(std::shared_ptr<const StoredGraph> graph) {
  return std::make_unique<StoredTopology>(std::move(graph));
}

const StoredGraph& stored_graph_of(const Topology& topology) {
  static const StoredGraph none;
  const auto* stored = dynamic_cast<const StoredTopology*>(&topology);
  return stored == nullptr ? none : stored->stored();
}

Shape stored_shape(StoredGraph graph, const std::string& name) {
  const auto holder = std::make_shared<const GraphHolder>(std::move(graph), name, "graph", "name");
  return {holder.get(), {name}, holder};
}

Shape saved_shape(StoredGraph graph, const std::string& path) {
  const auto holder = std::make_shared<const GraphHolder>(std::move(graph), path, "file", "path");
  return {holder.get(), {path}, holder};
}

bool is_from_memory(const Shape& shape) { return dynamic_cast<const GraphHolder*>(shape.family) != nullptr; }

}  // namespace topofront
