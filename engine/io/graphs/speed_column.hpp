// A cabling sheet's column of speeds, with any column of widths beside it.
#pragma once

#include <map>

#include "engine/io/graphs/edge_rows.hpp"
#include "engine/io/graphs/fabric.hpp"

namespace topofront {

class SpeedColumn {
 public:
  /// Adds its speeds to the fabric's. Throws InputError for a cell that is not understood.
  SpeedColumn(Fabric& fabric, const TextFile& file, const EdgeColumns& columns, size_t column);

  /// 0 if it is unknown.
  [[nodiscard]] Node speed_in(const EdgeRows& row) const;

 private:
  [[nodiscard]] std::string text_in(const EdgeRows& row) const;

  size_t column_;
  std::optional<size_t> lanes_;
  bool has_lane_rates_ = true;  // all its numbers are such
  std::map<std::string, Node, std::less<>> speeds_;
};

}  // namespace topofront
