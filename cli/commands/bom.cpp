// topofront bom: a design's parts, counts and totals.
#include <fmt/format.h>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "reports/tables/bill_table.hpp"

namespace topofront {
namespace {

ExitCode run_bom(const Given& given, Session& session) {
  const Design design = session.designs()[0];
  session.check_table_outputs(given.all("--output"));
  Analysis analysis(design.shape, session.settings());
  const Bill& bill = analysis.bill(design.p);
  if (!bill.obstacle.empty()) {
    session.alert(
        fmt::format("{} cannot be built: {}; add such a part with --catalogue, or choose another design",
                    design.name(), bill.obstacle));
    return kInfeasible;
  }
  session.write(bill_table(bill));
  session.note(fmt::format("{} fills {}, and costs {} per endpoint", design.name(),
                           counted(bill.racks, "rack"), (bill.cost / analysis.endpoints(design.p)).str(6)));
  session.note_prices(session.settings().model, {&metric_named("cost")});
  return kDone;
}

}  // namespace

Command bom_command() {
  return {"bom",
          "List a design's switches and cables, with their cost and power",
          "slimfly:q=13 --catalogue examples/parts.csv",
          {{"DESIGN", "", "A design such as slimfly:q=5"},
           catalogue_option(),
           floor_option(),
           p_option(),
           output_option()},
          run_bom};
}

}  // namespace topofront
