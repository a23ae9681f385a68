// What every export is given.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "reports/tables/table.hpp"

namespace topofront {

struct ExportJob {
  Analysis& analysis;
  Count p;
  std::vector<std::string> server_names;  ///< of the first endpoints, or none
  std::function<void(const Table&, std::ostream&)> write_table;
};

/// What the user should know of an export, such as what its format loses.
struct Caveat {
  std::string text;
  bool warns = true;  ///< results from the file may mislead
};

using Caveats = std::vector<Caveat>;

}  // namespace topofront
