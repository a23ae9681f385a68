// The rack of every switch and endpoint of a whole design, with all its copies. It never depends on how many
// are installed.
//
// Once there are servers, they fill the racks in order, whole. A host stands amid its servers, any other
// switch of its group with the group's middle host, and the rest in the middle of the floor. Switches that
// find no room there get racks of their own, or move on to the next. Without servers it is the FloorPlan.
#pragma once

#include <cstdlib>
#include <vector>

#include "engine/hardware/endpoint_order.hpp"
#include "engine/hardware/floor_plan.hpp"
#include "engine/hardware/hardware.hpp"

namespace topofront {

/// In a full rack: whole domains if one fits, and else whole servers.
Count endpoints_in_rack(const Hardware& hardware, const FloorSettings& floor);

class Racking {
 public:
  Racking(const Topology& topology, const EndpointOrder& order, const Copies& copies,
          const Hardware& hardware, const FloorSettings& floor);

  [[nodiscard]] const RackGrid& grid() const { return grid_; }
  /// Of each node. Copies are numbered by plane, then rail.
  [[nodiscard]] std::span<const std::int32_t> switch_racks(Count copy) const {
    return std::span(switches_).subspan(copy * nodes_, nodes_);
  }
  /// In columns and rows.
  [[nodiscard]] RackGrid::Spot apart(Count rack, Count other) const {
    return {std::abs(spots_[rack].column - spots_[other].column),
            std::abs(spots_[rack].row - spots_[other].row)};
  }
  [[nodiscard]] std::int32_t endpoint_rack(Count endpoint, const EndpointOrder::Socket& socket) const {
    return servers_.empty() ? static_cast<std::int32_t>(switches_[socket.host] + socket.slot / in_rack_)
                            : servers_[endpoint / in_rack_];
  }
  /// How many of a host's endpoints, from this one in this slot on, its rack has room for. They are `step`
  /// apart.
  [[nodiscard]] Count slots_in_rack(Count endpoint, Count slot, Count step) const {
    return servers_.empty() ? in_rack_ - slot % in_rack_ : ceil_div(in_rack_ - endpoint % in_rack_, step);
  }

 private:
  /// Returns the number of racks.
  Count place_servers(const Topology& topology, const EndpointOrder& order, Count copies,
                      Count rack_switches);

  Count nodes_;
  Count in_rack_;
  std::vector<std::int32_t> switches_;
  std::vector<std::int32_t> servers_;  // the rack of each rackful of them
  RackGrid grid_;
  std::vector<RackGrid::Spot> spots_;
};

}  // namespace topofront
