// topofront hist: how many ordered pairs of hosting nodes lie at each distance.
#include "api/histogram.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_hist(const Given& given, Session& session) {
  session.outputs.check_tables(given.all("--output"), {api::Format::svg});
  const std::vector<api::Design> designs = session.designs();
  session.outputs.write(api::histograms(session.context, designs, session.uses_structure()).report);
  return kDone;
}

}  // namespace

Command hist_command() {
  return {"hist", "Count the ordered pairs of hosting nodes at each distance", "symplectic:M=2,n=10",
          joined({{designs_option(), method_option(), p_option(), output_option(".svg")}, reading_options()}),
          run_hist};
}

}  // namespace topofront
