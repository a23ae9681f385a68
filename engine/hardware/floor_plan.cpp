#include "engine/hardware/floor_plan.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

struct Load {
  Count switches = 0;
  Count endpoints = 0;

  Load operator+(const Load& other) const {
    return {switches + other.switches, add_capped(endpoints, other.endpoints)};
  }
  [[nodiscard]] bool fits(const FloorSettings& settings) const {
    return switches <= settings.rack_switches && endpoints <= settings.rack_endpoints;
  }
};

}  // namespace

FloorPlan::FloorPlan(const Topology& topology, const std::function<Count(Count node)>& endpoints_at,
                     const FloorSettings& settings)
    : grid_(1, settings) {
  std::vector<std::pair<Count, Count>> order;
  order.reserve(topology.nodes());
  for (Count node = 0; node < topology.nodes(); ++node) order.emplace_back(topology.group(node), node);
  if (!std::is_sorted(order.begin(), order.end())) std::sort(order.begin(), order.end());
  rack_of_.resize(order.size());

  Count racks = 0;
  Load in_rack;
  const auto make_room = [&](const Load& load) {
    if (racks > 0 && (in_rack.switches == 0 || (in_rack + load).fits(settings))) return;
    ++racks;
    in_rack = {};
  };
  for (auto group = order.begin(); group != order.end();) {
    const auto end =
        std::find_if(group, order.end(), [&](const auto& entry) { return entry.first != group->first; });
    Load whole;
    for (auto entry = group; entry != end; ++entry) whole = whole + Load{1, endpoints_at(entry->second)};
    make_room(whole);  // a group that does not fit in what is left of a rack starts a new one
    for (; group != end; ++group) {
      const Load load{1, endpoints_at(group->second)};
      make_room(load);
      rack_of_[group->second] = static_cast<std::int32_t>(racks - 1);
      in_rack = in_rack + load;
      racks += std::max<Count>(0, load.endpoints - 1) / settings.rack_endpoints;
      require_floor_size(racks);
    }
  }
  grid_ = RackGrid(racks, settings);
}

void require_floor_size(Count racks) {
  if (racks <= kMaxFloorNodes) return;
  throw InputError(
      fmt::format("a floor is limited to {}; choose a smaller network", counted(kMaxFloorNodes, "rack")));
}

RackGrid::RackGrid(Count racks, const FloorSettings& settings) : settings_(settings), racks_(racks) {
  // The fewest columns that make the floor at least as wide as it is deep.
  while (columns_ < racks_ &&
         Wide{columns_} * columns_ * settings.rack_pitch < Wide{racks_} * settings.row_pitch)
    ++columns_;
}

RackGrid::Spot RackGrid::spot(Count rack) const {
  const Count row = rack / columns_;
  return {static_cast<std::int32_t>(row % 2 == 0 ? rack % columns_ : columns_ - 1 - rack % columns_),
          static_cast<std::int32_t>(row)};
}

Count RackGrid::length(Count columns_apart, Count rows_apart) const {
  if (columns_apart == 0 && rows_apart == 0) return settings_.within_rack;
  return columns_apart * settings_.rack_pitch + rows_apart * settings_.row_pitch + settings_.slack;
}

}  // namespace topofront
