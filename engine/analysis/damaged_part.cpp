#include "engine/analysis/damaged_part.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace topofront {
namespace {

class DamagedTopology : public Topology {
 public:
  DamagedTopology(Graph graph, std::vector<Count> endpoints, const Paths& paths)
      : Topology({.nodes = graph.nodes(),
                  .default_p = std::ranges::max(endpoints),
                  .hosts = graph.hosts(),
                  .has_parallel_links = true}),
        graph_(std::move(graph)),
        endpoints_(std::move(endpoints)),
        paths_(paths) {
    if (std::ranges::min(endpoints_) == outline().default_p) endpoints_.clear();
  }

  void neighbours(Count node, std::vector<Link>& out) const override {
    const auto row = static_cast<Node>(node);
    for (Count arc = graph_.first_arc(row); arc < graph_.first_arc(row + 1); ++arc)
      out.push_back({graph_.target(arc), graph_.link_class(arc)});
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return degrees_; }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override { return PathBounds{paths_}; }
  [[nodiscard]] Count table_bytes() const override { return Graph::bytes_for(nodes(), degrees_.links); }
  [[nodiscard]] std::span<const Count> attached() const override { return endpoints_; }

 private:
  Graph graph_;
  Degrees degrees_ = graph_.degrees();
  std::vector<Count> endpoints_;
  Paths paths_;
};

}  // namespace

std::unique_ptr<Analysis> damaged_part(Analysis& intact, Count p, const FaultPlan& plan,
                                       const FaultStep& step, size_t connected_trial) {
  const Count trial = step.trials[connected_trial];
  intact.require_spare(FaultTrial::bytes_for(intact.graph()), "a trial of failures");
  Remains left = FaultTrial(intact.graph(), plan, trial).after(step.failed);
  std::vector<Count> endpoints;
  for (const Node host : std::span(left.nodes).first(left.graph.hosts()))
    endpoints.push_back(intact.endpoints_at(host, p));
  return std::make_unique<Analysis>(
      intact,
      std::make_unique<DamagedTopology>(std::move(left.graph), std::move(endpoints),
                                        step.connected[connected_trial]),
      fmt::format(" without {} {} of trial {} seed={} p={}", step.failed,
                  plan.fails_nodes ? "nodes" : "links", trial, plan.seed, p));
}

}  // namespace topofront
