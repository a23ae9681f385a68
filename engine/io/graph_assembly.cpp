#include "engine/io/graph_assembly.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/text.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

constexpr Count kMaxLoneNodes = 1'000'000;

Count count_parallel(const Graph& graph) {
  Count repeats = 0;
  for (Node node = 0; node < graph.nodes(); ++node) {
    const auto row = graph.neighbours(node);
    for (size_t i = 1; i < row.size(); ++i) repeats += row[i] == row[i - 1] ? 1 : 0;
  }
  return repeats / 2;
}

/// Keeps the entries of each pair's commoner direction.
std::vector<Edge> merge_directions(std::vector<Edge> pairs) {
  const auto backward =
      std::partition(pairs.begin(), pairs.end(), [](const Edge& pair) { return pair.first < pair.second; });
  std::for_each(backward, pairs.end(), [](Edge& pair) { std::swap(pair.first, pair.second); });
  std::sort(pairs.begin(), backward);
  std::sort(backward, pairs.end());
  std::vector<Edge> merged;
  std::set_union(pairs.begin(), backward, backward, pairs.end(), std::back_inserter(merged));
  return merged;
}

}  // namespace

Directives::Directives(const TextFile& file) : where{file.name} {
  Lines lines(file.text);
  while (lines.next() && lines.number() <= 5) {
    Words words(lines.line());
    if (const std::string_view mark = words.next();
        (mark != "#" && mark != "%") || words.next() != "topofront")
      continue;
    where.line = lines.number();
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
      const auto count = [&] {
        return located(where,
                       [&] { return parse_count(word.substr(6), word.substr(0, 5), 1, kMaxFileNodes); });
      };
      if (word.starts_with("nodes=")) nodes = count();
      if (word.starts_with("hosts=")) hosts = count();
      weights_are_links = weights_are_links || word == "weights=links";
    }
  }
}

Count Directives::hosts_of(Count all) const {
  if (hosts > all)
    throw InputError(where, fmt::format("hosts={} is more than the {} nodes; correct or remove this comment",
                                        *hosts, all));
  return hosts.value_or(all);
}

Node NodeNames::number(std::string_view name) {
  if (const auto known = numbers_.find(name); known != numbers_.end()) return known->second;
  const auto fresh = static_cast<Node>(names_.size());
  numbers_.emplace(names_.emplace_back(name), fresh);
  return fresh;
}

void check_node_count(Count nodes, Count entries, const Location& where) {
  if (nodes < 1) throw InputError(where, "the graph has no nodes; is this the right file?");
  if (nodes > kMaxFileNodes) {
    throw InputError(where, fmt::format("{} are past the limit of {} for a graph file; check this line",
                                        counted(nodes, "node"), with_commas(kMaxFileNodes)));
  }
  if (nodes - kMaxLoneNodes > mul_capped(2, entries)) {
    throw InputError(where,
                     fmt::format("of {}, more than the limit of {} would have no link; check this line",
                                 counted(nodes, "node"), with_commas(kMaxLoneNodes)));
  }
}

void link_pairs(StoredGraph& result, std::vector<Edge> pairs, Count nodes, Count hosts, Reversed reversed) {
  if (const auto loops = static_cast<Count>(
          std::erase_if(pairs, [](const Edge& pair) { return pair.first == pair.second; }));
      loops > 0) {
    result.notes.push_back(fmt::format("left out {} from a node to itself", counted(loops, "loop")));
  }
  result.graph = Graph(nodes, pairs, hosts);
  Count parallel = count_parallel(result.graph);
  if (parallel > 0 && reversed == Reversed::same_link) {
    const Count listed = std::ssize(pairs);
    result.graph = {};
    pairs = merge_directions(std::move(pairs));
    result.graph = Graph(nodes, pairs, hosts);
    parallel = count_parallel(result.graph);
    if (const Count both_ways = listed - std::ssize(pairs); both_ways > 0) {
      result.notes.push_back(
          fmt::format("read {} given in both directions as one link each", counted(both_ways, "pair")));
    }
  }
  if (parallel > 0)
    result.notes.push_back(fmt::format("read {} as parallel links", counted(parallel, "repeated pair")));
}

Count put_hosts_first(std::vector<Edge>& pairs, std::vector<std::string>& names,
                      std::vector<Count>& endpoints) {
  std::vector<Node> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  const Count hosts =
      std::stable_partition(order.begin(), order.end(), [&](Node node) { return endpoints[node] > 0; }) -
      order.begin();
  std::vector<Node> place(order.size());
  std::vector<std::string> moved;
  for (const Node node : order) {
    place[node] = static_cast<Node>(moved.size());
    moved.push_back(std::move(names[node]));
  }
  names = std::move(moved);
  for (Edge& pair : pairs) pair = {place[pair.first], place[pair.second]};
  std::erase(endpoints, 0);
  return hosts == 0 ? std::ssize(names) : hosts;
}

}  // namespace topofront
