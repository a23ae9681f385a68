// Reads a report back: CSV in any dialect, JSON or a workbook, also after a spreadsheet or pandas has saved
// it.
#pragma once

#include "engine/io/text_file.hpp"
#include "reports/tables/front_report.hpp"

namespace topofront {

struct SavedReport {
  FrontReport report;
  std::vector<std::string> notes;
};

SavedReport parse_report(const TextFile& file);

/// `source` is a path, perhaps with options.
SavedReport read_saved_report(const std::string& source, Count max_bytes);

}  // namespace topofront
