// topofront report: a saved CSV report as a page, a workbook or a picture.
#include "api/saved.hpp"
#include "cli/commands/commands.hpp"
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_report(const Given& given, Session& session) {
  const api::Report report = api::read_report(session.context, session.outputs.protect(given.one("REPORT")));
  session.outputs.check_tables(given.all("--output"), kFrontForms);
  session.outputs.write(report);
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
