#include "tests/support/graphs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.hpp"

namespace topofront::test {

StoredGraph graph_in(const std::string& source, const std::string& bytes) {
  const InputSource input = InputSource::parse(source);
  return parse_graph(decode_text(input.path, bytes), input.options);
}

std::string rows_of(const Graph& graph) {
  std::vector<std::string> rows;
  for (Node node = 0; node < graph.nodes(); ++node)
    rows.push_back(fmt::format("{}", fmt::join(graph.neighbours(node), " ")));
  return join(rows, "|");
}

std::string wiring_text(const StoredGraph& stored) {
  const auto& names = stored.cabling.switch_names.empty() ? stored.names : stored.cabling.switch_names;
  const auto name = [&](Node node) {
    return names.empty() ? std::to_string(node + stored.first_number) : names[node];
  };
  std::multiset<std::string> links;
  std::set<std::string> hosts;
  for (Node node = 0; node < stored.graph.nodes(); ++node) {
    for (const Node other : stored.graph.neighbours(node)) {
      if (name(node) < name(other)) links.insert(name(node) + "-" + name(other));
    }
    if (node < stored.endpoints.size())
      hosts.insert(fmt::format("{}={}", name(node), stored.endpoints[node]));
  }
  return fmt::format("{}{}{}", fmt::join(links, " "), hosts.empty() ? "" : "; ", fmt::join(hosts, " "));
}

std::string notes_of(const StoredGraph& stored) { return join(stored.notes, "\n"); }

std::string case_path(const std::string& name) { return source_path("tests/data/cases/" + name); }

}  // namespace topofront::test
