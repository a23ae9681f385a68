#include "engine/graph/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/graph/drawn_rows.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

template <typename DegreeOf>
Degrees summarize(Count nodes, Count hosts, DegreeOf degree_of) {
  Degrees degrees{0, kUnbounded, 0, 0};
  for (Count node = 0; node < nodes; ++node) {
    const Count degree = degree_of(node);
    degrees.links += degree;
    degrees.lowest = std::min(degrees.lowest, degree);
    degrees.highest = std::max(degrees.highest, degree);
    if (node < hosts) degrees.highest_at_host = degrees.highest;
  }
  degrees.links /= 2;
  return degrees;
}

[[noreturn]] void refuse_link(Count from, Count to, Count nodes) {
  throw RunError(
      fmt::format("the family links node {} to {}, which is not another of its {} nodes", from, to, nodes));
}

}  // namespace

std::vector<Node> sorted_rows(std::span<const Node> rows, Count degree) {
  // The graph is its own transpose, and transposing sorts the rows.
  std::vector<Node> sorted(rows.size());
  std::vector<Node> filled(rows.size() / degree);
  for (Node from = 0; from < filled.size(); ++from) {
    for (const Node to : rows.subspan(from * degree, degree)) sorted[to * degree + filled[to]++] = from;
  }
  return sorted;
}

Graph::Graph(const Topology& topology, const Ticker& tick) : hosts_(static_cast<Node>(topology.hosts())) {
  offsets_.reserve(topology.nodes() + 1);
  if (const auto* drawn = dynamic_cast<const DrawnRows*>(&topology)) {
    const Count degree = std::ssize(drawn->rows()) / topology.nodes();
    targets_ = sorted_rows(drawn->rows(), degree);
    classes_.resize(targets_.size());
    for (Count node = 1; node <= topology.nodes(); ++node) offsets_.push_back(node * degree);
    return;
  }
  const auto known = topology.degrees();
  const auto arcs = static_cast<size_t>(2 * (known ? *known : count_degrees(topology)).links);
  targets_.reserve(arcs);
  classes_.reserve(arcs);
  std::vector<Link> row;
  std::vector<std::uint64_t> keys;  // a target above its class, as whole numbers sort quicker than links
  for (Count node = 0, nodes = topology.nodes(); node < nodes; ++node) {
    if (node % 4096 == 4095) pulse(tick);
    row.clear();
    topology.neighbours(node, row);
    keys.resize(row.size());
    std::ranges::transform(row, keys.begin(), [&](const Link& link) {
      if (link.to < 0 || link.to >= nodes || link.to == node) refuse_link(node, link.to, nodes);
      return static_cast<std::uint64_t>(link.to) << 8U | static_cast<std::uint8_t>(link.link_class);
    });
    if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
    targets_.resize(targets_.size() + keys.size());
    classes_.resize(targets_.size());
    std::ranges::transform(keys, targets_.begin() + offsets_.back(),
                           [](std::uint64_t key) { return static_cast<Node>(key >> 8U); });
    std::ranges::transform(keys, classes_.begin() + offsets_.back(),
                           [](std::uint64_t key) { return static_cast<std::uint8_t>(key); });
    offsets_.push_back(std::ssize(targets_));
  }
}

Graph::Graph(Count nodes, std::span<const Edge> edges, Count hosts, std::span<const std::uint8_t> classes)
    : offsets_(nodes + 1),
      targets_(2 * edges.size()),
      classes_(targets_.size()),
      hosts_(static_cast<Node>(hosts)) {
  for (const auto& [u, v] : edges) {
    ++offsets_[u + 1];
    ++offsets_[v + 1];
  }
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  std::vector<Node> unsorted(targets_.size());
  std::vector<Count> next = offsets_;
  for (const auto& [u, v] : edges) {
    unsorted[next[u]++] = v;
    unsorted[next[v]++] = u;
  }
  // The graph is its own transpose, and transposing sorts the rows.
  next = offsets_;
  for (Node node = 0; node < nodes; ++node) {
    for (Count arc = offsets_[node]; arc < offsets_[node + 1]; ++arc) targets_[next[unsorted[arc]]++] = node;
  }
  // The copies of a pair fill its arcs in turn.
  std::vector<bool> is_set(classes.empty() ? 0 : targets_.size());
  for (size_t i = 0; i < classes.size(); ++i) {
    for (const auto& [from, to] : {edges[i], Edge(edges[i].second, edges[i].first)}) {
      const auto row = neighbours(from);
      const auto is_passed = [&, to = to](const Node& target) {
        return target < to || (target == to && is_set[&target - targets_.data()]);
      };
      const Count arc =
          offsets_[from] + (std::partition_point(row.begin(), row.end(), is_passed) - row.begin());
      classes_[arc] = classes[i];
      is_set[arc] = true;
    }
  }
}

Graph Graph::with_hosts(Node hosts) const {
  Graph result = *this;
  result.hosts_ = hosts;
  return result;
}

Count Graph::bytes_for(Count nodes, Wide links) {
  return static_cast<Count>(std::min<Wide>(Wide{nodes + 1} * 8 + links * 10, kUnbounded));
}

Count Graph::find_arc(Node from, Node to) const {
  const auto row = neighbours(from);
  const auto found = std::lower_bound(row.begin(), row.end(), to);
  return found != row.end() && *found == to ? offsets_[from] + (found - row.begin()) : -1;
}

Graph Graph::renumbered(std::span<const Node> order) const {
  Graph result;
  result.hosts_ = hosts_;
  result.targets_.resize(targets_.size());
  result.classes_.resize(classes_.size());
  result.offsets_.reserve(offsets_.size());
  std::vector<Count> next(nodes());
  for (const Node old : order) {
    next[old] = result.offsets_.back();
    result.offsets_.push_back(next[old] + degree(old));
  }
  for (Node node = 0; node < nodes(); ++node) {
    for (Count arc = offsets_[order[node]]; arc < offsets_[order[node] + 1]; ++arc) {
      const Count place = next[targets_[arc]]++;
      result.targets_[place] = node;
      result.classes_[place] = classes_[arc];
    }
  }
  return result;
}

Degrees Graph::degrees() const {
  return summarize(nodes(), hosts(), [&](Count node) { return degree(static_cast<Node>(node)); });
}

Count count_parallel_links(const Graph& graph) {
  Count repeats = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    const auto row = graph.neighbours(node);
    for (size_t i = 1; i < row.size(); ++i) repeats += row[i] == row[i - 1] ? 1 : 0;
  }
  return repeats / 2;
}

Degrees count_degrees(const Topology& topology) {
  std::vector<Link> row;
  return summarize(topology.nodes(), topology.hosts(), [&](Count node) {
    row.clear();
    topology.neighbours(node, row);
    return std::ssize(row);
  });
}

}  // namespace topofront
