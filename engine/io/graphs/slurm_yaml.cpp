// Slurm's topology.yaml(5), read with yaml-cpp. It lists topologies, of which one tree is read.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "engine/base/text.hpp"
#include "engine/io/graphs/slurm_tree.hpp"
#include "engine/io/lines.hpp"

namespace topofront {
namespace {

Location place_of(const TextFile& file, const YAML::Node& node) { return {file.name, node.Mark().line + 1}; }

/// The default one if it is a tree, and else the only tree.
YAML::Node chosen_topology(const TextFile& file, const YAML::Node& all) {
  if (!all.IsSequence())
    throw InputError({file.name, 1}, "topology.yaml is a list; start each item with - topology: NAME");
  std::vector<YAML::Node> trees;
  for (const YAML::Node& topology : all) {
    if (!topology["tree"]) continue;
    if (topology["cluster_default"].as<bool>(false)) return topology;
    trees.push_back(topology);
  }
  if (trees.empty()) throw SlurmTree::no_links({file.name, 1}, "block, ring, torus or flat");
  if (trees.size() > 1)
    throw InputError(place_of(file, trees[1]),
                     "this is a second tree; give the one to read cluster_default: true");
  return trees[0];
}

std::string host_list(const YAML::Node& node) {
  if (!node || node.IsNull()) return "";
  return node.IsSequence() ? join(node.as<std::vector<std::string>>(), ",") : node.as<std::string>();
}

StoredGraph read_tree(const TextFile& file, const ReadOptions& options) {
  const YAML::Node all = YAML::Load(file.text);
  const YAML::Node topology = chosen_topology(file, all);
  SlurmTree tree(file.name);
  for (const YAML::Node& entry : topology["tree"]["switches"]) {
    const Location where = place_of(file, entry);
    for (const auto& item : entry) {
      if (const auto key = item.first.as<std::string>();
          key != "switch" && key != "children" && key != "nodes")
        throw InputError(where, unknown_name("key", key, {"switch", "children", "nodes"}));
    }
    if (!entry["children"] && !entry["nodes"])
      throw InputError(where,
                       "the switch has neither nodes nor children; add one, as the file may be cut short");
    tree.add_switch(host_list(entry["switch"]), host_list(entry["children"]), host_list(entry["nodes"]),
                    where.line);
  }
  StoredGraph graph = tree.finish(options);
  if (all.size() > 1)
    graph.notes.push_back(fmt::format("read the topology {} of the file's {}",
                                      quote(host_list(topology["topology"])), all.size()));
  return graph;
}

}  // namespace

bool is_slurm_yaml(const TextFile& file) {
  return any_top_line(file.text, "#", 3, [](std::string_view line) {
    return line.starts_with('-') && trim(line.substr(1)).starts_with("topology:");
  });
}

StoredGraph parse_slurm_yaml(const TextFile& file, const ReadOptions& options) {
  try {
    return read_tree(file, options);
  } catch (const YAML::Exception& error) {
    throw InputError({file.name, error.mark.line + 1},
                     fmt::format("this is not a topology.yaml that Slurm reads ({}); correct it", error.msg));
  }
}

}  // namespace topofront
