#include "engine/io/graphs/graph_assembly.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

constexpr Count kMaxLoneNodes = 1'000'000;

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

std::optional<Node> NodeNames::find(std::string_view name) const {
  const auto known = numbers_.find(name);
  return known == numbers_.end() ? std::nullopt : std::optional(known->second);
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

std::string loops_note(Count loops) {
  return fmt::format("left out {} from a node to itself", counted(loops, "loop"));
}

std::string both_ways_note(Count pairs) {
  return fmt::format("read {} given in both directions as one link each", counted(pairs, "pair"));
}

void note_parallel_links(StoredGraph& result) {
  if (const Count parallel = count_parallel_links(result.graph); parallel > 0)
    result.notes.push_back(fmt::format("read {}{}", counted(parallel, "repeated pair"), kParallelLinksNote));
}

void link_pairs(StoredGraph& result, std::vector<Edge> pairs, Count nodes, Count hosts, Reversed reversed) {
  if (const auto loops = std::erase_if(pairs, [](const Edge& pair) { return pair.first == pair.second; });
      loops > 0)
    result.notes.push_back(loops_note(static_cast<Count>(loops)));
  result.graph = Graph(nodes, pairs, hosts);
  if (count_parallel_links(result.graph) == 0) return;
  if (reversed == Reversed::same_link) {
    const Count listed = std::ssize(pairs);
    result.graph = {};
    pairs = merge_directions(std::move(pairs));
    result.graph = Graph(nodes, pairs, hosts);
    if (listed > std::ssize(pairs)) result.notes.push_back(both_ways_note(listed - std::ssize(pairs)));
  }
  note_parallel_links(result);
}

}  // namespace topofront
