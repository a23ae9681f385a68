// topofront diff: what changed between two reports.
#include <fmt/format.h>

#include "api/saved.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::optional<api::Number> tolerance_of(const Given& given) {
  if (!given.has("--tolerance")) return {};
  const auto share = parse_share(given.one("--tolerance"));
  if (!share)
    throw InputError(
        fmt::format("--tolerance takes a share such as 0.01 or 1%, not {}", quote(given.one("--tolerance"))));
  return *share;
}

ExitCode run_diff(const Given& given, Session& session) {
  const auto tolerance = tolerance_of(given);
  session.outputs.check_tables(given.all("--output"));
  const api::Report changes =
      api::diff(session.context, given.one("OLD"), given.one("NEW"), tolerance).changes;
  session.outputs.write(changes);
  session.console.note(changes.size() == 0 ? "no change"
                                           : counted(static_cast<Count>(changes.size()), "change"));
  return changes.size() == 0 ? kDone : kChanged;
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
