// Reports that were saved as CSV in any dialect, as JSON or as a workbook, also by a spreadsheet.
#pragma once

#include <optional>
#include <string>

#include "api/context.hpp"
#include "api/number.hpp"
#include "api/report.hpp"

namespace topofront::api {

/// With its workbook, page and picture.
Report read_report(const Context& context, const std::string& path);

struct Difference {
  /// A row for each design that entered or left a front, with its metrics, and for each metric that moved.
  Report changes;
  Notes notes;
  Count entered = 0;  ///< designs
  Count left = 0;
  Count moved = 0;  ///< values
};

/// A metric has moved if it differs by more than `tolerance` of its old value. Without one, it has if it
/// differs by more than rounding to six or more digits.
Difference diff(const Context& context, const std::string& old_path, const std::string& new_path,
                const std::optional<Number>& tolerance = {});

}  // namespace topofront::api
