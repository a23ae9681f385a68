#include "engine/graph/source_batches.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/graph/bfs.hpp"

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
void renumber(const Graph& graph, SourceBatches& plan, const std::vector<Node>& others) {
  std::vector<Node> order;
  order.reserve(graph.nodes());
  std::vector<char> placed(graph.nodes());
  for (SourceBatch& batch : plan.batches) {
    for (Node& source : batch.sources) {
      placed[source] = 1;
      order.push_back(std::exchange(source, static_cast<Node>(order.size())));
    }
  }
  for (const bool hosts : {true, false}) {
    std::copy_if(others.begin(), others.end(), std::back_inserter(order),
                 [&](Node node) { return placed[node] == 0 && (node < graph.hosts()) == hosts; });
  }
  plan.renumbered = graph.renumbered(order);
  const auto reorder = [&](auto& of_node) {
    const auto old = of_node;
    for (size_t i = 0; i < old.size(); ++i) of_node[i] = old[order[i]];
  };
  reorder(plan.sides);
  reorder(plan.components);
}

/// The sources, with each followed by those of its neighbours that share a third of its own. In a network of
/// cliques that puts most of a node's neighbours beside it. Empty if the first shows no such clique, or lies
/// beside its own already.
std::vector<Source> by_cliques(const Graph& graph, std::span<const Source> sources) {
  std::vector<Count> weights(graph.nodes());
  for (const Source& source : sources) weights[source.node] = source.weight;
  std::vector<Node> marked_by(graph.nodes(), graph.nodes());
  std::vector<Source> order;
  for (const Source& source : sources) {
    if (weights[source.node] == 0) continue;
    order.push_back({source.node, std::exchange(weights[source.node], 0)});
    const std::span<const Node> row = graph.neighbours(source.node);
    for (const Node next : row) marked_by[next] = source.node;
    const auto is_shared = [&](Node node) { return marked_by[node] == source.node; };
    for (const Node next : row) {
      if (weights[next] != 0 &&
          3 * std::ranges::count_if(graph.neighbours(next), is_shared) >= std::ssize(row))
        order.push_back({next, std::exchange(weights[next], 0)});
    }
    if (source.node == sources[0].node &&
        (order.size() < 4 || order.back().node < source.node + 4 * order.size()))
      return {};
  }
  return order;
}

bool links_only_across(const Graph& graph, const std::vector<std::uint8_t>& sides) {
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (std::ranges::any_of(graph.neighbours(node), [&](Node next) { return sides[next] == sides[node]; }))
      return false;
  }
  return true;
}

}  // namespace

SourceBatches batch_sources(const Graph& graph, std::span<const Source> sources, Count width,
                            Dealing dealing) {
  if (sources.empty()) return {};
  Ball ball(graph);
  std::vector<Node> outwards;
  outwards.reserve(graph.nodes());
  Count depth = 0;
  SourceBatches plan{.sides = std::vector<std::uint8_t>(graph.nodes())};
  ball.grow(sources[0].node, [&](Node node, Count distance) {
    outwards.push_back(node);
    depth = distance;
    plan.sides[node] = distance % 2 == 0 ? 0 : 1;
    return true;
  });
  const bool is_connected = outwards.size() == graph.nodes();
  if (!is_connected) plan.components = components_of(graph);
  if (!links_only_across(graph, plan.sides)) plan.sides = {};
  if (dealing == Dealing::in_order || (is_connected && depth <= kSmallDiameter)) {
    // Renumbering takes as long as a few batches.
    const bool may_renumber = dealing == Dealing::renumbered_balls && std::ssize(sources) >= 12 * width;
    const std::vector<Source> gathered = may_renumber ? by_cliques(graph, sources) : std::vector<Source>();
    plan.batches =
        deal_in_order(gathered.empty() ? sources : gathered, width, is_connected ? depth / 2 : width);
    if (!gathered.empty()) renumber(graph, plan, outwards);
    return plan;
  }
  for (Node node = 0; node < graph.nodes() && !is_connected; ++node) {
    if (!ball.holds(node)) outwards.push_back(node);
  }

  // Centres go outwards from one node, so that the balls leave few gaps between them.
  std::vector<Count> weights(graph.nodes());
  for (const Source& source : sources) weights[source.node] = source.weight;
  const bool keeps_sides =
      dealing == Dealing::renumbered_balls && !plan.sides.empty() && std::ssize(sources) > 2 * width;
  std::map<std::pair<Count, int>, std::vector<Node>> alike;
  for (const Node node : outwards) {
    if (weights[node] != 0) alike[{weights[node], keeps_sides ? plan.sides[node] : 0}].push_back(node);
  }
  std::vector<char> waiting(graph.nodes());
  for (const auto& [kind, nodes] : alike)
    deal_balls(ball, nodes, waiting, {{}, kind.first}, width, plan.batches);
  if (dealing == Dealing::renumbered_balls) renumber(graph, plan, outwards);
  return plan;
}

}  // namespace topofront
