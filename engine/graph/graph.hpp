// An undirected graph held in memory as compressed rows. Each link is two arcs, one in the row of
// each end; a row is sorted by target, so parallel links lie side by side.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/ticker.hpp"
#include "engine/plugin/topology.hpp"

namespace topofront {

using Node = std::uint32_t;
using Edge = std::pair<Node, Node>;

/// The most nodes of a graph that is built rather than described by formulas.
inline constexpr Count kMaxGraphNodes = 1'000'000'000;

class Graph {
 public:
  Graph() = default;
  /// Asks the topology for every row. Throws RunError if it names a loop or a missing node.
  explicit Graph(const Topology& topology, const Ticker& tick = {});
  /// One link per edge, of class 0 unless `classes` has one for each. Parallel links must come in the order
  /// of their classes. Nodes below `hosts` carry endpoints.
  Graph(Count nodes, std::span<const Edge> edges, Count hosts, std::span<const std::uint8_t> classes = {});

  static Count bytes_for(Count nodes, Wide links);

  [[nodiscard]] Node nodes() const { return static_cast<Node>(offsets_.size() - 1); }
  [[nodiscard]] Node hosts() const { return hosts_; }
  [[nodiscard]] Count arcs() const { return offsets_.back(); }
  [[nodiscard]] Count first_arc(Node node) const { return offsets_[node]; }
  [[nodiscard]] Count degree(Node node) const { return offsets_[node + 1] - offsets_[node]; }
  [[nodiscard]] Node target(Count arc) const { return targets_[arc]; }
  [[nodiscard]] int link_class(Count arc) const { return classes_[arc]; }
  [[nodiscard]] std::span<const Node> neighbours(Node node) const {
    return {targets_.data() + offsets_[node], targets_.data() + offsets_[node + 1]};
  }
  [[nodiscard]] std::span<const Count> offsets() const { return offsets_; }
  [[nodiscard]] std::span<const Node> targets() const { return targets_; }
  /// The first arc from one node to another, or -1.
  [[nodiscard]] Count find_arc(Node from, Node to) const;
  [[nodiscard]] Degrees degrees() const;
  /// The same graph with node order[i] as node i. The order must keep the hosts first.
  [[nodiscard]] Graph renumbered(std::span<const Node> order) const;
  /// The same graph, in which only the first `hosts` nodes carry endpoints.
  [[nodiscard]] Graph with_hosts(Node hosts) const;

  bool operator==(const Graph&) const = default;

 private:
  std::vector<Count> offsets_ = {0};
  std::vector<Node> targets_;
  std::vector<std::uint8_t> classes_;
  Node hosts_ = 0;
};

/// The table of a DrawnRows, with each row sorted.
std::vector<Node> sorted_rows(std::span<const Node> rows, Count degree);

/// The links beyond the first of each pair.
Count count_parallel_links(const Graph& graph);

/// Counts links by asking for every row, without keeping any.
Degrees count_degrees(const Topology& topology);

}  // namespace topofront
