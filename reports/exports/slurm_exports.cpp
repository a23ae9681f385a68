#include "reports/exports/slurm_exports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "engine/io/host_ranges.hpp"
#include "reports/exports/losses.hpp"
#include "reports/exports/slurm_hierarchy.hpp"

namespace topofront {
namespace {

struct Blocks {
  std::vector<std::pair<std::string, std::string>> servers;  // by the block's name
  std::vector<Count> sizes;
  Count largest = 0;
  bool shares_servers = false;

  /// A server with several leaves is in the block of the first.
  explicit Blocks(const SlurmHierarchy& hierarchy) {
    std::set<std::string> placed;
    std::vector<std::pair<Count, size_t>> runs;  // of blocks in one group
    Count least = kUnbounded;
    for (SlurmHierarchy::Switch leaf : hierarchy.switches) {
      if (!leaf.is_leaf) break;
      shares_servers =
          std::erase_if(leaf.children, [&](const std::string& name) { return !placed.insert(name).second; }) >
              0 ||
          shares_servers;
      largest = std::max(largest, std::ssize(leaf.children));
      if (leaf.children.empty()) continue;
      servers.emplace_back(leaf.name, fold_host_list(leaf.children));
      least = std::min(least, std::ssize(leaf.children));
      if (runs.empty() || runs.back().first != leaf.group) runs.emplace_back(leaf.group, 0);
      ++runs.back().second;
    }
    sizes = {least};
    // Slurm joins neighbouring blocks by powers of two, so it can only know of groups that have such a size.
    const size_t group = runs[0].second;
    const bool is_regular =
        runs.back().second <= group &&
        std::all_of(runs.begin(), runs.end() - 1, [&](const auto& run) { return run.second == group; });
    if (runs.size() > 1 && group > 1 && is_regular && std::has_single_bit(group))
      sizes.push_back(least * static_cast<Count>(group));
  }
};

Caveats name_caveats(const ExportJob& job, const SlurmHierarchy& hierarchy) {
  Caveats caveats = unnamed_endpoints(job);
  if (hierarchy.renames) caveats.push_back({"wrote _ for each character that Slurm does not take in a name"});
  return caveats;
}

Caveats tree_losses(const ExportJob& job, const SlurmHierarchy& hierarchy) {
  if (!hierarchy.is_tree) {
    return {
        {"this network is not a tree under one switch, so its parts hang under made-up switches: Slurm keeps "
         "which endpoints "
         "share a switch or "
         "a group, and loses the links between switches of one level, with all distances and bandwidth that "
         "depend on them"}};
  }
  std::vector<std::string> lost;
  if (hierarchy.merged > 0)
    lost.push_back(fmt::format("{} merged into others that have the same children",
                               counted(hierarchy.merged, "switch")));
  if (hierarchy.has_other_links) lost.emplace_back("parallel links and links within a level");
  if (has_capacities(job)) lost.emplace_back("the links' capacities");
  if (hierarchy.merges_endpoints) lost.emplace_back("a server's further endpoints on one switch");
  if (lost.empty()) return {};
  return {
      {fmt::format(
           "Slurm's tree says which servers are near each other, and is not the whole network: it loses {}",
           join(lost, "; ")),
       false}};
}

void write_comments(const Caveats& caveats, std::ostream& out) {
  for (const Caveat& caveat : caveats) out << "# " << caveat.text << ".\n";
}

}  // namespace

void write_slurm_tree(const ExportJob& job, std::ostream& out) {
  const SlurmHierarchy hierarchy(job);
  out << "# For TopologyPlugin=topology/tree.\n";
  write_comments(tree_losses(job, hierarchy), out);
  for (const SlurmHierarchy::Switch& one : hierarchy.switches)
    out << fmt::format("SwitchName={} {}={}\n", one.name, one.is_leaf ? "Nodes" : "Switches",
                       fold_host_list(one.children));
}

void write_slurm_blocks(const ExportJob& job, std::ostream& out) {
  const Blocks blocks{SlurmHierarchy(job)};
  out << "# For TopologyPlugin=topology/block.\n";
  for (const auto& [name, servers] : blocks.servers)
    out << fmt::format("BlockName={} Nodes={}\n", name, servers);
  out << fmt::format("BlockSizes={}\n", fmt::join(blocks.sizes, ","));
}

// A host name has no character that needs an escape in quotes.
void write_slurm_yaml(const ExportJob& job, std::ostream& out) {
  const SlurmHierarchy hierarchy(job);
  write_comments(tree_losses(job, hierarchy), out);
  out << "---\n- topology: tree\n  cluster_default: true\n  tree:\n    switches:\n";
  for (const SlurmHierarchy::Switch& one : hierarchy.switches)
    out << fmt::format("      - switch: \"{}\"\n        {}: \"{}\"\n", one.name,
                       one.is_leaf ? "nodes" : "children", fold_host_list(one.children));
  const Blocks blocks(hierarchy);
  out << fmt::format(
      "- topology: block\n  cluster_default: false\n  block:\n    block_sizes:\n      - {}\n    blocks:\n",
      fmt::join(blocks.sizes, "\n      - "));
  for (const auto& [name, servers] : blocks.servers)
    out << fmt::format("      - block: \"{}\"\n        nodes: \"{}\"\n", name, servers);
}

Caveats slurm_tree_caveats(const ExportJob& job) {
  const SlurmHierarchy hierarchy(job);
  Caveats caveats = tree_losses(job, hierarchy);
  std::ranges::copy(name_caveats(job, hierarchy), std::back_inserter(caveats));
  return caveats;
}

Caveats slurm_block_caveats(const ExportJob& job) {
  const SlurmHierarchy hierarchy(job);
  const Blocks blocks(hierarchy);
  Caveats caveats = name_caveats(job, hierarchy);
  if (blocks.shares_servers)
    caveats.push_back({"a server on several switches is in the block of the first alone", false});
  if (2 * blocks.sizes[0] <= blocks.largest)
    caveats.push_back({fmt::format("the blocks have {} to {} servers, and Slurm plans by the smallest",
                                   blocks.sizes[0], blocks.largest)});
  caveats.push_back(
      {"the block form says which servers share a switch, and loses all links, so it does not read back",
       false});
  return caveats;
}

}  // namespace topofront
