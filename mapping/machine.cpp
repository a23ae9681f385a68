#include "mapping/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

constexpr Count kMaxSlots = 100'000'000;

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
      capacities(analysis.capacities().of_class),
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

}  // namespace topofront
