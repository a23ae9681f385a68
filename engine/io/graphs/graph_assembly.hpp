// What the graph readers share: the step from listed pairs of nodes to a graph.
#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "engine/io/graphs/flat_maps.hpp"
#include "engine/io/graphs/graph_file.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {

/// The most links that weights may stand for, beyond those that a file lists one by one.
inline constexpr Count kMaxImpliedLinks = 20'000'000;

/// What a format cannot say itself, and an export puts in a comment near the top:
/// "topofront nodes=12 hosts=8 weights=links".
struct Directives {
  std::optional<Count> nodes;
  std::optional<Count> hosts;
  bool weights_are_links = false;
  Location where;

  explicit Directives(const TextFile& file);
  /// The hosts among `all` nodes.
  [[nodiscard]] Count hosts_of(Count all) const;
};

/// Numbers nodes in the order in which their names first appear.
class NodeNames {
 public:
  NodeNames() = default;
  NodeNames(NodeNames&&) = default;  // but no copy, as the index points into the names

  Node number(std::string_view name);
  [[nodiscard]] std::optional<Node> find(std::string_view name) const;
  std::string_view operator[](Node number) const { return names_[number]; }
  [[nodiscard]] Count size() const { return std::ssize(names_); }
  [[nodiscard]] std::vector<std::string> list() const { return {names_.begin(), names_.end()}; }

 private:
  std::deque<std::string> names_;
  NameMap<Node> numbers_;
};

/// Refuses a count of nodes that is past the limit, or out of all proportion to a file's `entries`.
void check_node_count(Count nodes, Count entries, const Location& where);

enum class Reversed {
  same_link,   ///< a pair has as many links as it has entries in its commoner direction
  other_link,  ///< every entry is a link
};

/// Builds the graph of `result`, and notes loops, reversed pairs and parallel links.
void link_pairs(StoredGraph& result, std::vector<Edge> pairs, Count nodes, Count hosts, Reversed reversed);

/// The notes of that. The last ends with kParallelLinksNote.
std::string loops_note(Count loops);
std::string both_ways_note(Count pairs);
void note_parallel_links(StoredGraph& result);
inline constexpr std::string_view kParallelLinksNote = " as parallel links";

}  // namespace topofront
