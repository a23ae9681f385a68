#include "engine/graph/source_batches.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace topofront {
namespace {

constexpr Count kSmallDiameter = 7;

/// Breadth-first search in layers, which can stop early and is cheap to start again.
class Ball {
 public:
  explicit Ball(const Graph& graph)
      : graph_(graph), seen_(graph.nodes()), order_(graph.nodes() + size_t{1}) {}

  /// Visits nodes by their distance from the centre while `visit(node, distance)` returns true.
  template <typename Visit>
  void grow(Node centre, Visit visit) {
    ++mark_;
    size_t end = 0;
    order_[end++] = centre;
    seen_[centre] = mark_;
    Count distance = 0;
    for (size_t i = 0, layer_end = 1; i < end; ++i) {
      if (i == layer_end) {
        ++distance;
        layer_end = end;
      }
      if (!visit(order_[i], distance)) return;
      if (end == graph_.nodes()) continue;
      for (const Node next : graph_.neighbours(order_[i])) {
        order_[end] = next;
        end += seen_[next] == mark_ ? 0 : 1;
        seen_[next] = mark_;
      }
    }
  }

  /// Whether the last ball reached the node.
  [[nodiscard]] bool holds(Node node) const { return seen_[node] == mark_; }

 private:
  const Graph& graph_;
  std::vector<Node> seen_;
  std::vector<Node> order_;
  Node mark_ = 0;
};

/// Each ball grows from the first source that is left, through nodes already taken if it must.
void deal_balls(Ball& ball, const std::vector<Node>& sources, std::vector<char>& waiting,
                const SourceBatch& blank, Count width, std::vector<SourceBatch>& batches) {
  for (const Node source : sources) waiting[source] = 1;
  Count left = std::ssize(sources);
  batches.push_back(blank);
  for (const Node centre : sources) {
    if (waiting[centre] == 0) continue;
    if (std::ssize(batches.back().sources) == width) batches.push_back(blank);
    SourceBatch& batch = batches.back();
    const Count earlier_radius = batch.radius;  // of other components
    ball.grow(centre, [&](Node node, Count distance) {
      batch.radius = earlier_radius + distance;
      if (waiting[node] != 0) {
        waiting[node] = 0;
        batch.sources.push_back(node);
        --left;
      }
      return left > 0 && std::ssize(batch.sources) < width;
    });
  }
}

std::vector<SourceBatch> deal_in_order(std::span<const Source> sources, Count width, Count radius) {
  std::map<Count, std::vector<Node>> by_weight;
  for (const Source& source : sources) by_weight[source.weight].push_back(source.node);
  std::vector<SourceBatch> batches;
  for (const auto& [weight, nodes] : by_weight) {
    for (Count i = 0; i < std::ssize(nodes); i += width) {
      batches.push_back(
          {{nodes.begin() + i, nodes.begin() + std::min(i + width, std::ssize(nodes))}, weight, radius});
    }
  }
  return batches;
}

/// Numbers the sources batch by batch, and then the other hosts and the rest as `others` lists them.
Graph renumber(const Graph& graph, std::vector<SourceBatch>& batches, const std::vector<Node>& others) {
  std::vector<Node> order;
  order.reserve(graph.nodes());
  std::vector<char> placed(graph.nodes());
  for (SourceBatch& batch : batches) {
    for (Node& source : batch.sources) {
      placed[source] = 1;
      order.push_back(std::exchange(source, static_cast<Node>(order.size())));
    }
  }
  for (const bool hosts : {true, false}) {
    std::copy_if(others.begin(), others.end(), std::back_inserter(order),
                 [&](Node node) { return placed[node] == 0 && (node < graph.hosts()) == hosts; });
  }
  return graph.renumbered(order);
}

}  // namespace

SourceBatches batch_sources(const Graph& graph, std::span<const Source> sources, Count width,
                            Dealing dealing) {
  if (sources.empty()) return {};
  Ball ball(graph);
  std::vector<Node> outwards;
  outwards.reserve(graph.nodes());
  Count depth = 0;
  ball.grow(sources[0].node, [&](Node node, Count distance) {
    outwards.push_back(node);
    depth = distance;
    return true;
  });
  const bool is_connected = outwards.size() == graph.nodes();
  if (dealing == Dealing::in_order || (is_connected && depth <= kSmallDiameter))
    return {{}, deal_in_order(sources, width, is_connected ? depth / 2 : width)};
  for (Node node = 0; node < graph.nodes() && !is_connected; ++node) {
    if (!ball.holds(node)) outwards.push_back(node);
  }

  // Centres go outwards from one node, so that the balls leave few gaps between them.
  std::vector<Count> weights(graph.nodes());
  for (const Source& source : sources) weights[source.node] = source.weight;
  std::map<Count, std::vector<Node>> by_weight;
  for (const Node node : outwards) {
    if (weights[node] != 0) by_weight[weights[node]].push_back(node);
  }
  SourceBatches plan;
  std::vector<char> waiting(graph.nodes());
  for (const auto& [weight, nodes] : by_weight)
    deal_balls(ball, nodes, waiting, {{}, weight}, width, plan.batches);
  if (dealing == Dealing::renumbered_balls) plan.renumbered = renumber(graph, plan.batches, outwards);
  return plan;
}

}  // namespace topofront
