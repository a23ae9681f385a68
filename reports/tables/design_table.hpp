// The table of designs that search and eval write.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "reports/tables/table.hpp"
#include "search/row.hpp"

namespace topofront {

struct DesignReport {
  struct Line {
    const Row* row;
    std::string_view scenario;
    bool is_incomplete = false;  ///< its scenario's search
  };

  std::vector<const Metric*> metrics;
  std::vector<const Metric*> emphasized;        ///< kept on a narrow terminal
  std::vector<const Family*> families;          ///< each brings its `param_` columns
  std::set<std::string> extra_parameters = {};  ///< as a Study has them; those that a row uses are added
  bool with_scenario = false;
  bool with_on_front = false;
  bool with_incomplete = false;
  std::vector<Line> lines;
};

/// The rows and scenario names must outlive the table.
Table design_table(DesignReport report);

}  // namespace topofront
