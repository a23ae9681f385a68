// GraphML. A node whose "host" attribute is false, or 0, carries no endpoints.
#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/io/column_names.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/xml_reader.hpp"

namespace topofront {
namespace {

class GraphmlReader : public XmlReader {
 public:
  explicit GraphmlReader(const TextFile& file) : XmlReader(file.name), fabric_(file.name) {
    fabric_.reversed = Reversed::other_link;
  }

  StoredGraph finish(const ReadOptions& options) {
    if (graphs_ == 0) fail("there is no <graph> element; is this a GraphML file?");
    check_node_count(fabric_.ids.size(), fabric_.ids.size(), where());
    Count unmarked = 0;
    for (Node node = 0; node < nodes_.size(); ++node) {
      if (nodes_[node].undeclared_at != 0) {
        throw InputError({fabric_.file, nodes_[node].undeclared_at},
                         fmt::format("an edge names {}, which no <node> declares; add that node",
                                     quote(fabric_.ids[node])));
      }
      unmarked += nodes_[node].is_host || host_default_ || host_key_.empty() ? 0 : 1;
      fabric_.devices[node].can_host = nodes_[node].is_host.value_or(host_default_.value_or(true));
    }
    if (unmarked > 0) {
      fabric_.notes.push_back(
          fmt::format("took {} without a value of host for hosts; give the key a <default> to say otherwise",
                      counted(unmarked, "node")));
    }
    return build_fabric(std::move(fabric_), options);
  }

 private:
  struct Mention {
    Count undeclared_at;  // the line of the first; 0 once the node is declared
    std::optional<bool> is_host = {};
  };

  Node node_named(std::string_view name, std::string_view what) {
    if (name.empty()) fail(fmt::format("{} is missing; add it", what));
    const Node node = fabric_.device(name);
    if (node == nodes_.size()) nodes_.push_back({line()});
    return node;
  }

  void open(std::string_view name, const Attributes& attribute) override {
    if (name == "graph" && parent() != "data") {
      if (++graphs_ > 1) fail("this is a second or nested <graph>; keep one flat graph in the file");
      directed_by_default_ = attribute["edgedefault"] == "directed";
    } else if (name == "key") {
      const std::string_view target = attribute["for"];
      key_ = attribute["id"];
      // As text, a host is more likely a name.
      if (same_name(attribute["attr.name"], "host") && attribute["attr.type"] != "string" &&
          !attribute["attr.type"].empty() && (target.empty() || target == "node" || target == "all"))
        host_key_ = key_;
      if (target != "node" && fabric_.notes.empty() && ColumnName(attribute["attr.name"]).hints_at_speed())
        fabric_.notes.push_back(fmt::format(
            "ignored the edges' {}; to have it count, list the links in a table with a column speed",
            quote(attribute["attr.name"])));
    } else if (name == "data") {
      key_ = attribute["key"];
    } else if (name == "node" && parent() == "graph") {
      node_ = node_named(attribute["id"], "the node's id");
      if (std::exchange(nodes_[*node_].undeclared_at, 0) == 0)
        fail(fmt::format("node {} is declared twice; remove one", quote(attribute["id"])));
    } else if (name == "edge" && parent() == "graph") {
      const Node source = node_named(attribute["source"], "the edge's source");
      fabric_.cables.push_back({{source}, {node_named(attribute["target"], "the edge's target")}, 0, line()});
      if (attribute["directed"] == "true" || (directed_by_default_ && attribute["directed"] != "false"))
        fabric_.reversed = Reversed::same_link;
    } else if (name == "hyperedge") {
      fail("a hyperedge is not a link; write it as edges");
    }
  }

  void close(std::string_view name, std::string_view text) override {
    if (host_key_.empty() || key_ != host_key_ || trim(text).empty()) return;
    const bool is_default = name == "default" && parent() == "key";
    if (!is_default && (name != "data" || parent() != "node" || !node_)) return;
    const std::optional<bool> truth = parse_truth(text);
    if (!truth) fail(fmt::format("host is {}; write true, false or a number", quote(trim(text))));
    (is_default ? host_default_ : nodes_[*node_].is_host) = truth;
  }

  Fabric fabric_;
  std::vector<Mention> nodes_;
  int graphs_ = 0;
  bool directed_by_default_ = false;
  std::string key_;
  std::string host_key_;
  std::optional<bool> host_default_;
  std::optional<Node> node_;
};

}  // namespace

bool is_graphml(const TextFile& file) {
  return xml_root(file.text) == "graphml" || xml_root(file.text) == "graph";
}

StoredGraph parse_graphml(const TextFile& file, const ReadOptions& options) {
  GraphmlReader reader(file);
  reader.parse(file.text);
  return reader.finish(options);
}

}  // namespace topofront
