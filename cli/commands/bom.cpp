// topofront bom: a design's parts, counts and totals.
#include <fmt/format.h>

#include "api/bill.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode run_bom(const Given& given, Session& session) {
  session.outputs.check_tables(given.all("--output"));
  const api::Design design = session.designs()[0];
  const Count since = given.count("--since", 0, kMaxNodes).value_or(0);
  const api::Bill bill = api::bill(session.context, design, session.model, since);
  if (!bill.cost) {
    session.console.show(bill.notes, api::Note::Topic::answer);
    return kInfeasible;
  }
  session.outputs.write(bill.report);
  const std::string each = (*bill.cost / (design.endpoints(session.model) - since)).str(6);
  session.console.note(
      since == 0 ? fmt::format("{} fills {}, and costs {} per endpoint", design.name(),
                               counted(bill.racks, "rack"), each)
                 : fmt::format("from {} endpoints on, {} takes {} more, and costs {} per new endpoint",
                               with_commas(since), design.name(), counted(bill.racks, "rack"), each));
  session.console.show(bill.notes, api::Note::Topic::prices);
  return kDone;
}

}  // namespace

Command bom_command() {
  return {"bom", "List a design's switches, cables and optics, with their cost and power",
          "slimfly:q=13 --catalogue examples/parts.csv",
          joined({{{"DESIGN", "", "A design such as slimfly:q=5"}},
                  setting_options(/*left_out=*/{"flow"}),
                  {plan_option(), since_option(), p_option(), output_option()},
                  reading_options()}),
          run_bom};
}

}  // namespace topofront
