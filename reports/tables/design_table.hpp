// The table of designs that search and eval write.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "reports/tables/table.hpp"
#include "search/study/study.hpp"

namespace topofront {

struct DesignReport {
  struct Line {
    const Row* row;
    std::string_view scenario;
    bool is_incomplete = false;  ///< its scenario's search
    const Study::Part* part = nullptr;
    const JudgedRow* judged = nullptr;  ///< of the row, unless a search of all families gave it
    const Row* dominator = nullptr;

    [[nodiscard]] bool is_baseline() const {
      return part != nullptr && part->baseline && judged == &*part->baseline;
    }
    [[nodiscard]] bool is_feasible() const { return judged == nullptr || judged->broken.empty(); }
  };

  std::vector<const Metric*> metrics;
  std::vector<const Metric*> emphasized;        ///< kept on a narrow terminal
  std::vector<const Family*> families;          ///< each brings its `param_` columns
  std::set<std::string> extra_parameters = {};  ///< as a Study has them; those that a row uses are added
  bool with_scenario = false;
  std::vector<const Metric*> compared =
      {};  ///< with a baseline; if there are any, there is a column is_baseline
  bool with_on_front = false;
  bool with_reasons = false;  ///< dominated_by and misses
  bool with_incomplete = false;
  std::vector<Line> lines;
};

/// The rows and scenario names must outlive the table.
Table design_table(DesignReport report);

}  // namespace topofront
