#include "mapping/seating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/input_file.hpp"
#include "engine/io/server_names.hpp"

namespace topofront {
namespace {

constexpr Count kPlacementFormat = 1;

bool is_placement_column(const std::string& name) {
  return name == "rank" || name == "node" || name == "slot";
}

}  // namespace

SlotNames::SlotNames(const Cluster& cluster, Count most_slots)
    : order_(cluster.order()),
      nodes_(cluster.whole().topology().nodes()),
      size_(count_slots(cluster.endpoints(), most_slots)) {
  if (mul_capped(nodes_, order_.rails()) > kMaxGraphNodes)
    throw InputError(
        fmt::format("a mapping is limited to {}; choose a smaller network", counted(kMaxGraphNodes, "node")));
}

Count SlotNames::slots(Count node) const {
  const Count rail = node / nodes_;
  if (rail >= std::min(order_.rails(), size_) || node % nodes_ >= order_.hosts()) return 0;
  return order_.filled(node % nodes_, ceil_div(size_ - rail, order_.rails()));
}

std::pair<Node, Count> SlotNames::seat(Count endpoint) const {
  const auto [host, slot] = order_.socket(endpoint / order_.rails());
  return {static_cast<Node>(endpoint % order_.rails() * nodes_ + host), slot};
}

std::string SlotNames::nodes_in_use() const {
  return fmt::format("nodes 0 to {}{}", order_.hosts_filled(ceil_div(size_, order_.rails())) - 1,
                     order_.rails() > 1 ? fmt::format(", plus {} for each rail", nodes_) : "");
}

Seating Seating::of(const std::vector<Count>& endpoints, const SlotNames& names) {
  Seating seating;
  for (const Count endpoint : endpoints) {
    const auto [node, slot] = names.seat(endpoint);
    seating.nodes.push_back(node);
    seating.slots.push_back(slot);
  }
  return seating;
}

std::vector<Count> Seating::endpoints(const SlotNames& names) const {
  std::vector<Count> all(nodes.size());
  for (size_t rank = 0; rank < all.size(); ++rank) all[rank] = names.endpoint(nodes[rank], slots[rank]);
  return all;
}

Seating Seating::of(Placement placement, const Machine& machine) {
  Seating seating{std::move(placement), {}};
  std::vector<Count> taken(machine.graph.hosts());
  for (const Node node : seating.nodes) seating.slots.push_back(taken[node]++);
  return seating;
}

InputTable placement_table_in(const TextFile& file) {
  InputTable table = read_table(file, is_placement_column, "rank,node,slot");
  if (!table.column("rank") || !table.column("node"))
    throw InputError(table.header.where, "a placement needs the columns rank and node, and may have slot");
  return table;
}

InputTable read_placement_table(const std::string& source) {
  const InputSource input = InputSource::parse(source);
  input.options.allow_only({"sheet"}, input.path, "a placement");
  const auto has_header = [](const TextFile& sheet) {
    return find_header(sheet, is_placement_column, 2).has_value();
  };
  return placement_table_in(read_input(input, kMaxListBytes, {has_header}));
}

Seating parse_placement(const InputTable& table, const SlotNames& names, Count ranks) {
  const auto rank_column = table.column("rank");
  const auto node_column = table.column("node");
  const auto slot_column = table.column("slot");
  Seating seating{Placement(ranks, kUnreached), std::vector<Count>(ranks)};
  std::map<Count, Count> filled;
  std::set<Count> taken;
  for (const InputRow& row : table.rows) {
    located(row.where, [&] {
      if (const auto version = table.column("format_version");
          version && table.count(row.cells[*version], "format_version", kMaxNodes) > kPlacementFormat) {
        throw InputError("this placement is from a newer topofront; upgrade to read it");
      }
      const Count rank = table.count(row.cells[*rank_column], "rank", kMaxNodes);
      const Count node = table.count(row.cells[*node_column], "node", kMaxNodes);
      if (rank >= ranks)
        throw InputError(fmt::format("there is no rank {}; the traffic has ranks 0 to {}", rank, ranks - 1));
      if (seating.nodes[rank] != kUnreached)
        throw InputError(fmt::format("rank {} is placed twice; remove one", rank));
      const Count slots = names.slots(node);
      if (slots == 0)
        throw InputError(fmt::format("node {} has no slots; use {}", node, names.nodes_in_use()));
      if (filled[node] == slots)
        throw InputError(fmt::format("node {} is overfull, as it has {}; move a rank, or raise p", node,
                                     counted(slots, "slot")));
      const Count slot = slot_column ? table.count(row.cells[*slot_column], "slot", kMaxNodes) : filled[node];
      if (slot >= slots || !taken.insert(names.endpoint(node, slot)).second) {
        throw InputError(
            fmt::format("slot {} of node {} is taken or does not exist; use a free one from 0 to {}", slot,
                        node, slots - 1));
      }
      ++filled[node];
      seating.nodes[rank] = static_cast<Node>(node);
      seating.slots[rank] = slot;
    });
  }
  if (const auto missing = std::find(seating.nodes.begin(), seating.nodes.end(), kUnreached);
      missing != seating.nodes.end()) {
    throw InputError({table.header.where.file},
                     fmt::format("rank {} is not placed; add a row for it", missing - seating.nodes.begin()));
  }
  return seating;
}

}  // namespace topofront
