// A study as a report, and the record of how its run went.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/tables/design_table.hpp"
#include "reports/tables/front_report.hpp"
#include "search/study/study.hpp"

namespace topofront {

/// The columns that all its tables of designs have, without lines.
DesignReport design_report(const Study& study);

/// Its parts must be settled, and it must outlive the report.
FrontReport study_report(const Study& study);

/// What varies between runs, and so stays out of reports.
struct RunRecord {
  std::string started;  ///< UTC, as in ISO 8601
  double seconds = 0;
  std::vector<double> scenario_seconds = {};
  std::map<std::string, std::string> inputs = {};  ///< each file's SHA-256
  Count seed = 1;
  Count threads = 1;
  Count cache_reused = 0;
  Count cache_stored = 0;
};

/// The JSON of --summary.
void write_run_summary(const Study& study, const std::vector<Scenario>& scenarios, const RunRecord& record,
                       std::ostream& out);

}  // namespace topofront
