#include "engine/io/graphs/slurm_tree.hpp"

#include <fmt/format.h>

#include <unordered_set>

#include "engine/base/text.hpp"
#include "engine/io/graphs/fabric_graph.hpp"
#include "engine/io/host_ranges.hpp"

namespace topofront {

void SlurmTree::add_children(Node parent, std::string_view list, bool are_servers, Count line) {
  const std::vector<std::string> names = expand_host_list(list, kMaxRangeNames - names_listed_);
  names_listed_ += std::ssize(names);
  std::unordered_set<Node> seen;
  for (const std::string& name : names) {
    // A server may have the name of a switch.
    const Node child = fabric_.device(are_servers ? " " + name : name);
    if (child == parent)
      throw InputError(fmt::format("switch {} is its own child; remove it there", quote(name)));
    if (are_servers) fabric_.declare(child, Fabric::Role::server).name = name;
    if (seen.insert(child).second) fabric_.cables.push_back({{parent}, {child}, 0, line});
  }
}

void SlurmTree::add_switch(std::string_view name, std::string_view switches, std::string_view nodes,
                           Count line) {
  located({fabric_.file, line}, [&] {
    if (name.empty()) throw InputError("the switch has no name; give it one");
    const Node parent = fabric_.device(name);
    if (fabric_.devices[parent].is_declared)
      throw InputError(fmt::format("switch {} is defined twice; join the two", quote(name)));
    fabric_.declare(parent, Fabric::Role::is_switch);
    add_children(parent, switches, false, line);
    add_children(parent, nodes, true, line);
  });
}

StoredGraph SlurmTree::finish(const ReadOptions& options) {
  for (const Fabric::Cable& cable : fabric_.cables) {
    if (fabric_.devices[cable.far.device].is_declared) continue;
    throw InputError({fabric_.file, cable.line},
                     fmt::format("the child switch {} is never defined; add it, as the "
                                 "file may be cut short",
                                 quote(fabric_.ids[cable.far.device])));
  }
  fabric_.notes.emplace_back(
      "Slurm's tree has no parallel links or speeds, and often fewer switches than the fabric, so its "
      "bandwidth "
      "may be far below the real one");
  return build_fabric(std::move(fabric_), options);
}

InputError SlurmTree::no_links(const Location& where, std::string_view form) {
  return {where,
          fmt::format("this is Slurm's {} topology, which says which servers belong together and has no "
                      "links; give the tree form, or a dump of the fabric",
                      form)};
}

}  // namespace topofront
