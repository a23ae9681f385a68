// A design's wiring, for other tools. The plain graph formats ask the topology for one row at a time,
// so they work on graphs larger than memory.
#pragma once

#include <ostream>
#include <span>
#include <string_view>

#include "reports/exports/export_job.hpp"

namespace topofront {

struct ExportFormat {
  std::string_view name;
  std::string_view extension;  ///< that stands for it; may be empty
  void (*write)(const ExportJob& job, std::ostream& out);
  Caveats (*caveats)(const ExportJob& job) = nullptr;
  bool is_table = false;      ///< it goes through the job's write_table
  bool holds_copies = false;  ///< else it has one copy, numbered as Cluster::network() is
};

std::span<const ExportFormat> export_formats();

}  // namespace topofront
