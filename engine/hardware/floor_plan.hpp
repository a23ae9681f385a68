// Where the nodes stand. They fill racks in node order, with a family's groups kept together; the
// racks snake through the rows of a near-square floor; and cables run along the aisles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "engine/plugin/topology.hpp"

namespace topofront {

inline constexpr Count kMaxFloorNodes = 20'000'000;

/// Lengths are in millimetres.
struct FloorSettings {
  Count rack_endpoints = 128;
  Count rack_switches = 32;
  Count rack_pitch = 600;    ///< between neighbours in a row
  Count row_pitch = 2400;    ///< a rack's depth and an aisle
  Count slack = 3000;        ///< added to a cable between racks: up to the tray, and down again
  Count within_rack = 2000;  ///< a cable that stays in its rack

  [[nodiscard]] Count shortest_cable() const {
    return std::min(within_rack, slack + std::min(rack_pitch, row_pitch));
  }
};

/// Throws InputError if a floor cannot hold so many.
void require_floor_size(Count racks);

class RackGrid {
 public:
  struct Spot {
    std::int32_t column;
    std::int32_t row;
  };

  RackGrid(Count racks, const FloorSettings& settings);

  [[nodiscard]] Count racks() const { return racks_; }
  [[nodiscard]] Count columns() const { return columns_; }
  [[nodiscard]] Count rows() const { return ceil_div(racks_, columns_); }
  [[nodiscard]] Spot spot(Count rack) const;
  /// Of a cable between racks that are so many columns and rows apart.
  [[nodiscard]] Count length(Count columns_apart, Count rows_apart) const;

 private:
  FloorSettings settings_;
  Count racks_;
  Count columns_ = 1;
};

class FloorPlan {
 public:
  /// A node shares its rack with its endpoints. Those that do not fit one rack fill the next ones.
  FloorPlan(const Topology& topology, const std::function<Count(Count node)>& endpoints_at,
            const FloorSettings& settings);

  [[nodiscard]] const RackGrid& grid() const { return grid_; }
  [[nodiscard]] Count rack_of(Count node) const { return rack_of_[node]; }

 private:
  std::vector<std::int32_t> rack_of_;
  RackGrid grid_;
};

}  // namespace topofront
