// A design's wiring, for other tools. wiring_of() gives it as numbers.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "api/model.hpp"
#include "api/report.hpp"
#include "api/servers.hpp"

namespace topofront::api {

struct ExportFormat {
  std::string name;
  std::string extension;  ///< that stands for it; may be empty
  bool is_table = false;
};

std::vector<ExportFormat> export_formats();
/// The one that is named, or else that of the path's extension. Throws InputError if there is none.
ExportFormat export_format(const std::optional<std::string>& name, const std::string& path);

struct ExportOptions {
  Model model = {};
  ServerNames servers = {};           ///< for Slurm, ibsim and cables; by default those in the design's file
  Format table_format = Format::csv;  ///< of a format that is a table
  WriteOptions table_options = {};
  Count since = 0;  ///< for cables: only those that a design with so many endpoints installed lacks
};

/// The plain graph formats are streamed, so they work on graphs larger than memory. The notes say what the
/// format loses. Check the stream afterwards, as writing just stops when it fails.
Notes export_design(const Context& context, const Design& design, std::string_view format, std::ostream& out,
                    const ExportOptions& options = {});

}  // namespace topofront::api
