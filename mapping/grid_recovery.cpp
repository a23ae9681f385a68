// Two links of a node lie along different sides exactly if they span a square. That finds the lines
// through one node, and every other node's coordinate on a line is the point of it that is nearest.
#include <algorithm>

#include "engine/graph/bfs.hpp"
#include "mapping/grid.hpp"

namespace topofront {
namespace {

constexpr Count kMaxGridDegree = 200;

std::vector<Node> distinct_neighbours(const Graph& graph, Node node) {
  std::vector<Node> row(graph.neighbours(node).begin(), graph.neighbours(node).end());
  row.erase(std::unique(row.begin(), row.end()), row.end());
  return row;
}

/// For two neighbours of `centre`.
bool along_one_side(const Graph& graph, Node centre, Node a, Node b) {
  if (graph.find_arc(a, b) >= 0) return true;
  const auto row = graph.neighbours(a);
  return std::none_of(row.begin(), row.end(),
                      [&](Node corner) { return corner != centre && graph.find_arc(b, corner) >= 0; });
}

/// Goes straight on from the line's last two nodes, to its end or round to its start.
void extend(const Graph& graph, std::vector<Node>& line) {
  while (line.size() < graph.nodes()) {
    const Node before = line[line.size() - 2];
    const auto row = graph.neighbours(line.back());
    const auto next = std::find_if(row.begin(), row.end(), [&](Node node) {
      return node != before && along_one_side(graph, line.back(), before, node);
    });
    if (next == row.end() || *next == line[0]) return;
    line.push_back(*next);
  }
}

std::vector<std::vector<Node>> lines_through(const Graph& graph, Node centre) {
  std::vector<std::vector<Node>> lines;
  for (std::vector<Node> left = distinct_neighbours(graph, centre); !left.empty();) {
    const Node first = left[0];
    const auto others = std::stable_partition(left.begin(), left.end(), [&](Node node) {
      return node == first || along_one_side(graph, centre, first, node);
    });
    std::vector<Node>& line = lines.emplace_back(1, centre);
    if (others - left.begin() > 2) {
      line.insert(line.end(), left.begin(), others);  // a clique
    } else {
      line.push_back(first);
      extend(graph, line);
      std::reverse(line.begin(), line.end());
      extend(graph, line);
    }
    left.erase(left.begin(), others);
  }
  return lines;
}

/// Each node's nearest point of the line; kUnreached if it has none.
std::vector<Node> project(const Graph& graph, const std::vector<Node>& line) {
  std::vector<Node> place(graph.nodes(), kUnreached);
  std::vector<Node> queue = line;
  for (Node i = 0; i < line.size(); ++i) place[line[i]] = i;
  for (size_t head = 0; head < queue.size(); ++head) {
    for (const Node next : graph.neighbours(queue[head])) {
      if (place[next] != kUnreached) continue;
      place[next] = place[queue[head]];
      queue.push_back(next);
    }
  }
  return place;
}

}  // namespace

std::optional<Grid> recover_grid(const Graph& graph) {
  if (graph.arcs() == 0 || graph.degrees().highest > kMaxGridDegree) return {};
  const std::vector<std::vector<Node>> lines = lines_through(graph, 0);
  Grid grid;
  Count points = 1;
  for (const auto& line : lines) points = mul_capped(points, grid.sides.emplace_back(std::ssize(line)));
  if (points != graph.nodes()) return {};

  std::vector<Count> label(graph.nodes());
  Count stride = 1;
  for (const auto& line : lines) {
    const std::vector<Node> place = project(graph, line);
    if (std::find(place.begin(), place.end(), kUnreached) != place.end()) return {};
    for (Node node = 0; node < graph.nodes(); ++node) label[node] += place[node] * stride;
    stride *= std::ssize(line);
  }
  grid.node_at.assign(graph.nodes(), kUnreached);
  for (Node node = 0; node < graph.nodes(); ++node) {
    if (std::exchange(grid.node_at[label[node]], node) != kUnreached) return {};
  }
  return grid;
}

}  // namespace topofront
