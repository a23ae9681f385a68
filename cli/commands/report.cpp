// topofront report: a saved report as a page, a workbook or a picture.
#include "api/saved.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_report(const Given& given, Session& session) {
  session.outputs.check_tables(given.all("--output"), kFrontForms);
  session.outputs.write(api::read_report(session.context, given.one("REPORT")));
  return kDone;
}

}  // namespace

Command report_command() {
  return {"report",
          "Turn a saved report into a page, a workbook or a picture",
          "front.csv -o front.html -o front.xlsx",
          {{"REPORT", "",
            "CSV, JSON or a workbook from search or eval; one from --all also shows the dominated designs"},
           sheet_option(),
           output_option(".html, .svg")},
          run_report};
}

}  // namespace topofront
