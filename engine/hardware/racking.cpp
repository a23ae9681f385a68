#include "engine/hardware/racking.hpp"

#include <algorithm>

namespace topofront {
namespace {

/// Each node with the rackful of servers that it belongs near; by those, and hosts first.
std::vector<std::pair<Count, Count>> homes_of(const Topology& topology, const EndpointOrder& order,
                                              Count in_rack) {
  const auto rackful = [&](Count index) { return index * order.rails() / in_rack; };
  std::vector<std::pair<Count, Count>> homes;
  std::vector<std::pair<Count, Count>> grouped;
  homes.reserve(topology.nodes());
  for (Count host = 0; host < topology.hosts(); ++host) {
    homes.emplace_back(rackful(order.middle(host)), host);
    if (topology.hosts() < topology.nodes()) grouped.emplace_back(topology.group(host), host);
  }
  std::ranges::sort(grouped);
  for (Count node = topology.hosts(); node < topology.nodes(); ++node) {
    const auto first = std::ranges::lower_bound(grouped, std::pair(topology.group(node), Count{0}));
    const Count mates =
        std::ranges::lower_bound(grouped, std::pair(topology.group(node), kUnbounded)) - first;
    homes.emplace_back(
        mates == 0 ? rackful((order.size() - 1) / 2) : homes[first[(mates - 1) / 2].second].first, node);
  }
  std::ranges::sort(homes);
  return homes;
}

}  // namespace

Count endpoints_in_rack(const Hardware& hardware, const FloorSettings& floor) {
  const Count unit = hardware.domain() <= floor.rack_endpoints ? hardware.domain() : hardware.server();
  return std::max<Count>(1, floor.rack_endpoints / unit) * unit;
}

Racking::Racking(const Topology& topology, const EndpointOrder& order, const Copies& copies,
                 const Hardware& hardware, const FloorSettings& floor)
    : nodes_(topology.nodes()),
      in_rack_(endpoints_in_rack(hardware, floor)),
      switches_(nodes_ * copies.count()),
      grid_(1, floor) {
  if (hardware.racks_servers(copies)) {
    grid_ = RackGrid(place_servers(topology, order, copies.count(), floor.rack_switches), floor);
  } else {
    const FloorPlan plan(
        topology, [&](Count node) { return order.slots(node); }, floor);
    for (Count node = 0; node < nodes_; ++node)
      switches_[node] = static_cast<std::int32_t>(plan.rack_of(node));
    grid_ = plan.grid();
  }
  for (Count rack = 0; rack < grid_.racks(); ++rack) spots_.push_back(grid_.spot(rack));
}

Count Racking::place_servers(const Topology& topology, const EndpointOrder& order, Count copies,
                             Count rack_switches) {
  const Count rackfuls = ceil_div(mul_capped(order.size(), order.rails()), in_rack_);
  require_floor_size(rackfuls);
  const std::vector<std::pair<Count, Count>> homes = homes_of(topology, order, in_rack_);
  // The switches queue by their homes, and the copies of one node side by side.
  Count racks = 0;
  Count placed = 0;
  Count arrived = 0;
  const auto fill_rack = [&] {
    for (const Count end = std::min(arrived, placed + rack_switches); placed < end; ++placed)
      switches_[placed % copies * nodes_ + homes[placed / copies].second] = static_cast<std::int32_t>(racks);
    require_floor_size(++racks);
  };
  for (Count rackful = 0; rackful < rackfuls; ++rackful) {
    while (arrived < nodes_ * copies && homes[arrived / copies].first == rackful) arrived += copies;
    servers_.push_back(static_cast<std::int32_t>(racks));
    fill_rack();
    while (arrived - placed >= (rackful + 1 < rackfuls ? rack_switches : 1)) fill_rack();
  }
  return racks;
}

}  // namespace topofront
