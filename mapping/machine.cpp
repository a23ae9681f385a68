#include "mapping/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/analysis/flow_stages.hpp"
#include "engine/base/text.hpp"
#include "engine/graph/bfs.hpp"

namespace topofront {
namespace {

constexpr Count kMaxSlots = 100'000'000;

std::shared_ptr<const Graph> filled_part_of(Analysis& analysis, Count p, Count most_slots) {
  const Count slots = count_slots(analysis.endpoints(p), most_slots);
  Node hosts = 0;
  for (Count filled = 0; filled < slots; ++hosts) filled += analysis.endpoints_at(hosts, p);
  return hosts == analysis.topology().hosts()
             ? nullptr
             : std::make_shared<const Graph>(analysis.graph().with_hosts(hosts));
}

}  // namespace

Count count_slots(const Rational& endpoints, Count most_slots) {
  if (endpoints > kMaxSlots)
    throw InputError(
        fmt::format("a mapping is limited to {}; choose a smaller network", counted(kMaxSlots, "endpoint")));
  return std::min(endpoints.floor(), most_slots);
}

Machine::Machine(Analysis& analysis, Count p, Routing how, Count most_slots)
    : filled_part(filled_part_of(analysis, p, most_slots)),
      graph(filled_part ? *filled_part : analysis.graph()),
      first_slot(1),
      capacities(analysis.capacities().of_class),
      routing(how),
      memory(analysis.settings().memory->total() - Graph::bytes_for(graph.nodes(), graph.arcs() / 2)),
      tick(analysis.settings().tick),
      flow_work(topofront::flow_work(analysis.settings().model)) {
  if (routing == Routing::optimal && !filled_part && analysis.settings().use_structure)
    symmetries = analysis.topology().symmetries();
  if (!joins_hosts(graph))
    throw InputError(
        fmt::format("{} is disconnected, so some ranks could not reach each other; join its parts",
                    analysis.shape().name()));
  for (Node host = 0; host < graph.hosts(); ++host)
    first_slot.push_back(std::min(first_slot.back() + analysis.endpoints_at(host, p), most_slots));
}

void require_room(Count ranks, Count slots, Count hosts) {
  if (ranks <= slots) return;
  throw InputError(fmt::format("there are {} but only {}; choose a larger network, or raise p to {}",
                               counted(ranks, "rank"), counted(slots, "slot"), ceil_div(ranks, hosts)));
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
