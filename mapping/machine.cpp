#include "mapping/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"
#include "engine/io/lines.hpp"
#include "engine/io/table_reader.hpp"

namespace topofront {
namespace {

constexpr Count kMaxSlots = 100'000'000;
constexpr Count kPlacementFormat = 1;

const Graph& graph_with_slots(Analysis& analysis, Count p) {
  if (analysis.endpoints(p) > kMaxSlots)
    throw InputError(
        fmt::format("a mapping is limited to {}; choose a smaller network", counted(kMaxSlots, "endpoint")));
  return analysis.graph();
}

}  // namespace

Machine::Machine(Analysis& analysis, Count p, Routing how)
    : graph(graph_with_slots(analysis, p)),
      first_slot(1),
      capacities(Capacities(analysis.settings().model.capacities, *analysis.shape().family).of_class),
      routing(how),
      memory(analysis.settings().memory->total() - Graph::bytes_for(graph.nodes(), graph.arcs() / 2)),
      tick(analysis.settings().tick) {
  if (!joins_hosts(graph))
    throw InputError(
        fmt::format("{} is disconnected, so some ranks could not reach each other; join its parts",
                    analysis.shape().name()));
  for (Node host = 0; host < graph.hosts(); ++host)
    first_slot.push_back(first_slot.back() + analysis.endpoints_at(host, p));
}

void Machine::require_room(Count ranks) const {
  if (ranks <= first_slot.back()) return;
  throw InputError(fmt::format("there are {} but only {}; choose a larger network, or raise p to {}",
                               counted(ranks, "rank"), counted(first_slot.back(), "slot"),
                               ceil_div(ranks, graph.hosts())));
}

Placement fill_in_order(const Machine& machine, std::span<const Node> ranks, std::span<const Node> hosts) {
  Placement placement(ranks.size());
  for (size_t i = 0, placed = 0; placed < ranks.size(); ++i) {
    const Node host = hosts.empty() ? static_cast<Node>(i) : hosts[i];
    for (Count slot = 0; slot < machine.slots(host) && placed < ranks.size(); ++slot)
      placement[ranks[placed++]] = host;
  }
  return placement;
}

Placement natural_placement(const Machine& machine, Count ranks) {
  std::vector<Node> order(ranks);
  std::iota(order.begin(), order.end(), 0);
  return fill_in_order(machine, order);
}

Seating Seating::of(Placement placement, const Machine& machine) {
  Seating seating{std::move(placement), {}};
  std::vector<Count> taken(machine.graph.hosts());
  for (const Node node : seating.nodes) seating.slots.push_back(taken[node]++);
  return seating;
}

Seating parse_placement(const TextFile& file, const Machine& machine, Count ranks) {
  const InputTable table = read_table(
      file, [](const std::string& name) { return name == "rank" || name == "node" || name == "slot"; },
      "rank,node,slot");
  const auto rank_column = table.column("rank");
  const auto node_column = table.column("node");
  const auto slot_column = table.column("slot");
  if (!rank_column || !node_column)
    throw InputError(table.header.where, "a placement needs the columns rank and node, and may have slot");
  Seating seating{Placement(ranks, kUnreached), std::vector<Count>(ranks)};
  std::vector<Count> filled(machine.graph.hosts());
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
      if (node >= machine.graph.hosts())
        throw InputError(
            fmt::format("node {} has no slots; use nodes 0 to {}", node, machine.graph.hosts() - 1));
      const Count slots = machine.slots(static_cast<Node>(node));
      if (filled[node] == slots)
        throw InputError(fmt::format("node {} is overfull, as it has {}; move a rank, or raise p", node,
                                     counted(slots, "slot")));
      const Count slot = slot_column ? table.count(row.cells[*slot_column], "slot", kMaxNodes) : filled[node];
      if (slot >= slots || !taken.insert(machine.first_slot[node] + slot).second) {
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
    throw InputError({file.name},
                     fmt::format("rank {} is not placed; add a row for it", missing - seating.nodes.begin()));
  }
  return seating;
}

std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_:";
  std::vector<std::string> names;
  Lines lines(file.text);
  while (lines.next_content("#")) {
    const std::string_view name = trim(lines.line().substr(0, lines.line().find('#')));
    if (lowercase(name).find_first_not_of(kAllowed) != std::string::npos) {
      throw InputError(
          {file.name, lines.number()},
          fmt::format("{} is not a host name; give one plain name per line, once for each of its endpoints",
                      quote(name)));
    }
    if (!name.empty()) names.emplace_back(name);
  }
  if (std::ssize(names) != endpoints) {
    throw InputError({file.name, lines.number()},
                     fmt::format("there are {} for {}; give one per endpoint, node by node",
                                 counted(std::ssize(names), "name"), counted(endpoints, "endpoint")));
  }
  return names;
}

}  // namespace topofront
