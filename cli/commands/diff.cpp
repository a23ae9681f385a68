// topofront diff: what changed between two reports.
#include <fmt/format.h>

#include "api/saved.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode run_diff(const Given& given, Session& session) {
  const std::optional<api::Number> tolerance = given.share("--tolerance");
  session.outputs.check_tables(given.all("--output"));
  const api::Difference difference =
      api::diff(session.context, given.one("OLD"), given.one("NEW"), tolerance);
  session.outputs.write(difference.changes);
  const auto changes = static_cast<Count>(difference.changes.size());
  session.console.note(changes == 0
                           ? "no change"
                           : fmt::format("{}: {} entered, {} left, and {} moved", counted(changes, "change"),
                                         counted(difference.entered, "design"), with_commas(difference.left),
                                         counted(difference.moved, "value")));
  return changes == 0 ? kDone : kChanged;
}

}  // namespace

Command diff_command() {
  return {"diff",
          "List the designs that entered or left a front, and the metrics that moved",
          "yesterday.csv today.csv --tolerance 1% --format markdown",
          {{"OLD", "", "A report, as CSV, JSON or a workbook"},
           {"NEW", "", "A later one"},
           {"--tolerance", "X", "Ignore moves up to this share of the old value"},
           sheet_option(),
           output_option()},
          run_diff};
}

}  // namespace topofront
