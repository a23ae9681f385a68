// topofront report: a saved CSV report as a page, a workbook or a picture.
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_report(const Given& given, Session& session) {
  const FrontReport report = session.saved_report(given.one("REPORT"));
  session.check_table_outputs(given.all("--output"), {"html", "svg"});
  session.write(session.outputs(report.all(), given.all("--output"), session.front_forms(report)));
  return kDone;
}

}  // namespace

Command report_command() {
  return {"report",
          "Turn a saved CSV report into a page, a workbook or a picture",
          "front.csv -o front.html -o front.xlsx",
          {{"REPORT", "", "A CSV file from search or eval; one from --all also shows the dominated designs"},
           output_option(".html, .svg")},
          run_report};
}

}  // namespace topofront
