// topofront diff: what changed between two reports.
#include "reports/tables/diff.hpp"

#include <fmt/format.h>

#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::optional<Rational> tolerance_of(const Given& given) {
  if (!given.has("--tolerance")) return {};
  auto share = parse_share(given.one("--tolerance"));
  if (!share)
    throw InputError(
        fmt::format("--tolerance takes a share such as 0.01 or 1%, not {}", quote(given.one("--tolerance"))));
  return share;
}

ExitCode run_diff(const Given& given, Session& session) {
  const auto tolerance = tolerance_of(given);
  const Table before = session.saved_report(given.one("OLD")).front;
  const Table after = session.saved_report(given.one("NEW")).front;
  session.check_table_outputs(given.all("--output"));
  for (const auto& [table, name] : {std::pair(&before, "OLD"), std::pair(&after, "NEW")}) {
    if (table->is_incomplete())
      session.alert(fmt::format(
          "warning: {} is an incomplete front, so designs may seem to enter or leave that did not",
          given.one(name)));
  }
  for (const Metric& metric : all_metrics()) {
    if (before.column(metric.name).has_value() == after.column(metric.name).has_value()) continue;
    session.note(fmt::format("note: only one report has {}, so it is not compared", metric.name));
  }
  const Table changes = diff_fronts(before, after, tolerance);
  session.write(changes);
  session.note(changes.rows == 0 ? "no change" : counted(static_cast<Count>(changes.rows), "change"));
  return changes.rows == 0 ? kDone : kChanged;
}

}  // namespace

Command diff_command() {
  return {"diff",
          "List the designs that entered or left a front, and the metrics that moved",
          "yesterday.csv today.csv --tolerance 1% --format markdown",
          {{"OLD", "", "A CSV report"},
           {"NEW", "", "A later one"},
           {"--tolerance", "X", "Ignore moves up to this share of the old value"},
           output_option()},
          run_diff};
}

}  // namespace topofront
