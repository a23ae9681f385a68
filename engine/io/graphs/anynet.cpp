// BookSim's anynet file. Each line is a router or a node, and then those that it is joined to, each perhaps
// with a latency: router 0 node 0 node 1 router 1 15. BookSim keeps one link per pair.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

bool is_kind(std::string_view word) { return same_name(word, "router") || same_name(word, "node"); }

class AnynetReader {
 public:
  explicit AnynetReader(const TextFile& file) : fabric_(file.name), lines_(file.text) {}

  StoredGraph read(const ReadOptions& options) {
    while (lines_.next_content("#/")) {
      Words words(lines_.line());
      const Node head = device(words.next(), words);
      for (std::string_view word = words.next(); !word.empty();) {
        join_to(head, device(word, words));
        word = words.next();
        if (parse_integer(word)) word = words.next();
      }
    }
    fabric_.order_by_number();
    return build_fabric(std::move(fabric_), options);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError({fabric_.file, lines_.number()}, message);
  }
  [[nodiscard]] bool is_server(Node device) const {
    return fabric_.devices[device].role == Fabric::Role::server;
  }

  Node device(std::string_view kind, Words& words) {
    const auto number = parse_integer(words.next());
    if (!is_kind(kind) || !number || *number < 0)
      fail(fmt::format("{} is not router or node with a number; the file may be cut short", quote(kind)));
    if (same_name(kind, "router")) return fabric_.device(std::to_string(*number));
    const Node server = fabric_.device(fmt::format("node {}", *number));
    fabric_.declare(server, Fabric::Role::server).name = std::to_string(*number);
    return server;
  }

  void join_to(Node head, Node other) {
    if (is_server(head) && is_server(other)) fail("a node is joined to a node; join each to a router");
    if (!pairs_.insert(Fabric::End{std::min(head, other), std::max(head, other)}.key()).second) return;
    for (const Node end : {head, other}) {
      if (is_server(end) && !attached_.insert(end).second)
        fail(fmt::format("{} is joined to a second router; keep one", fabric_.ids[end]));
    }
    fabric_.cables.push_back({{head}, {other}, 0, lines_.number()});
  }

  Fabric fabric_;
  Lines lines_;
  KeySet pairs_;
  KeySet attached_;
};

}  // namespace

bool is_anynet(const TextFile& file) {
  // "router 0" alone could be a link between two nodes of those names, and so could two routers around a tab.
  return any_top_line(file.text, "#/", 20, [](std::string_view line) {
    Words words(line);
    const auto takes_device = [&] {
      const std::string_view kind = words.next();
      return (kind == "router" || kind == "node") && parse_integer(words.next());
    };
    const bool has_head = takes_device();
    return has_head && takes_device() && std::ranges::count(line, '\t') != 1;
  });
}

StoredGraph parse_anynet(const TextFile& file, const ReadOptions& options) {
  return AnynetReader(file).read(options);
}

}  // namespace topofront
