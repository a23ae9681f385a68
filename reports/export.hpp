// A design's wiring, for other tools. All but the distance matrix ask the topology for one row at a
// time, so they work on graphs larger than memory.
#pragma once

#include <ostream>
#include <span>
#include <string_view>

#include "engine/analysis.hpp"

namespace topofront {

struct ExportFormat {
  std::string_view name;
  std::string_view extension;  ///< that stands for it; may be empty
  void (*write)(Analysis& analysis, Count p, std::ostream& out);
};

std::span<const ExportFormat> export_formats();

}  // namespace topofront
