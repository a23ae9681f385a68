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
  std::vector<std::string> server_names;  ///< one per endpoint, or none
  std::function<void(const Table&, std::ostream&)> write_table;
};

}  // namespace topofront
