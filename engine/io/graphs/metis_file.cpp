#include "engine/io/graphs/metis_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

using Entry = MetisFile::Entry;

Count whole_number(std::string_view word, std::string_view what, const TextFile& file, const Lines& lines) {
  const auto number = parse_integer(word);
  if (number && *number >= 0) return *number;
  throw InputError({file.name, lines.number()},
                   word.empty() ? fmt::format("{} is missing; a METIS file may be cut short here", what)
                                : fmt::format("{} must be a whole number, not {}", what, quote(word)));
}

struct MetisHeader {
  Location where;
  Count nodes;
  Count links;
  Count node_fields;  // a size and weights before each node's neighbours
  bool has_link_weights;
};

MetisHeader read_header(const TextFile& file, Lines& lines) {
  if (!lines.next_content("%"))
    throw InputError({file.name, lines.number()},
                     "there is no header; a METIS file starts with its counts of nodes and links");
  Words words(lines.line());
  MetisHeader header{{file.name, lines.number()}};
  header.nodes = whole_number(words.next(), "the count of nodes", file, lines);
  header.links = whole_number(words.next(), "the count of links", file, lines);
  check_node_count(header.nodes, header.links, header.where);
  const std::string_view format_word = words.next();
  const Count format = format_word.empty() ? 0 : whole_number(format_word, "the format", file, lines);
  const std::string_view weights_word = words.next();
  const Count weights =
      weights_word.empty() ? 1 : whole_number(weights_word, "the count of node weights", file, lines);
  if (format > 111 || format % 10 > 1 || format / 10 % 10 > 1 || weights > 1000 || !words.next().empty()) {
    throw InputError(
        header.where,
        "a METIS header is NODES LINKS, then optionally three digits 0 or 1, and a count of node weights");
  }
  header.node_fields = format / 100 + format / 10 % 10 * std::max<Count>(weights, 1);
  header.has_link_weights = format % 10 == 1;
  return header;
}

void check_mutual(const TextFile& file, std::vector<Entry>& forward, std::vector<Entry>& backward) {
  const auto key = [](const Entry& entry) { return std::tie(entry.from, entry.to, entry.weight); };
  const auto less = [&](const Entry& a, const Entry& b) { return key(a) < key(b); };
  std::sort(forward.begin(), forward.end(), less);
  std::sort(backward.begin(), backward.end(), less);
  const auto [ahead, behind] =
      std::mismatch(forward.begin(), forward.end(), backward.begin(), backward.end(),
                    [&](const Entry& a, const Entry& b) { return key(a) == key(b); });
  if (ahead == forward.end() && behind == backward.end()) return;
  const bool is_forward = behind == backward.end() || (ahead != forward.end() && less(*ahead, *behind));
  const Entry& lone = is_forward ? *ahead : *behind;
  throw InputError(
      {file.name, lone.line},
      fmt::format("node {0} lists {1}, but {1} does not list {0} likewise; give each link at both ends, with "
                  "one weight",
                  (is_forward ? lone.from : lone.to) + 1, (is_forward ? lone.to : lone.from) + 1));
}

}  // namespace

bool is_metis_name(const std::string& path) {
  const std::string name = lowercase(path);
  return name.ends_with(".graph") || name.ends_with(".mgraph") || name.ends_with(".metis") ||
         name.ends_with(".chaco");
}

MetisFile read_metis(const TextFile& file) {
  Lines lines(file.text);
  const MetisHeader header = read_header(file, lines);
  MetisFile result{header.nodes, header.has_link_weights};
  std::vector<Entry> backward;
  for (Node node = 0; node < header.nodes;) {
    if (!lines.next()) {
      if (node + 1 == header.nodes && header.node_fields == 0) break;  // editors drop a blank last line
      throw InputError({file.name, lines.number()},
                       fmt::format("the file ends after {} of its {}; it may be cut short", node,
                                   counted(header.nodes, "node")));
    }
    if (lines.line().starts_with('%')) continue;
    Words words(lines.line());
    for (Count i = 0; i < header.node_fields; ++i) whole_number(words.next(), "a node's weight", file, lines);
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
      const Count other = whole_number(word, "a neighbour", file, lines) - 1;
      if (other < 0 || other >= header.nodes || other == node) {
        throw InputError({file.name, lines.number()},
                         fmt::format("node {} lists {}; a neighbour must be another node, from 1 to {}",
                                     node + 1, other + 1, header.nodes));
      }
      const Count weight =
          header.has_link_weights ? whole_number(words.next(), "a link's weight", file, lines) : 1;
      const auto to = static_cast<Node>(other);
      (node < to ? result.links : backward)
          .push_back({std::min(node, to), std::max(node, to), weight, lines.number()});
    }
    ++node;
  }
  if (lines.next_content("%")) {
    throw InputError(
        {file.name, lines.number()},
        fmt::format("there are more rows than the header's {}; correct it, or remove stray blank lines",
                    counted(header.nodes, "node")));
  }
  check_mutual(file, result.links, backward);
  if (std::ssize(result.links) != header.links) {
    throw InputError(header.where, fmt::format("the header promises {}, but the file has {}; correct it",
                                               counted(header.links, "link"), result.links.size()));
  }
  return result;
}

bool is_metis(const TextFile& file) {
  try {
    read_metis(file);  // its rules are so strict that nothing else passes by chance
    return true;
  } catch (const InputError&) {
    return false;
  }
}

StoredGraph parse_metis(const TextFile& file, const ReadOptions& options) {
  const MetisFile metis = read_metis(file);
  const Directives directives(file);
  StoredGraph result{.first_number = 1};
  if (metis.has_link_weights && !directives.weights_are_links)
    result.notes.emplace_back("ignored the link weights: each entry is one link");
  std::vector<Edge> pairs;
  for (const Entry& link : metis.links) {
    const Count copies = directives.weights_are_links ? link.weight : 1;
    if (copies < 1)
      throw InputError({file.name, link.line}, "with weights=links, a weight counts links; give 1 or more");
    if (copies > std::ssize(metis.links) + kMaxImpliedLinks - std::ssize(pairs)) {
      throw InputError({file.name, link.line},
                       fmt::format("the weights stand for more than the limit of {} parallel links",
                                   with_commas(kMaxImpliedLinks)));
    }
    pairs.insert(pairs.end(), copies, {link.from, link.to});
  }
  link_pairs(result, std::move(pairs), metis.nodes, directives.hosts_of(metis.nodes), Reversed::other_link);
  return with_chosen_devices(std::move(result), file.name, options);
}

}  // namespace topofront
