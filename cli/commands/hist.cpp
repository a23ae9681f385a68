// topofront hist: how many ordered pairs of hosting nodes lie at each distance, or have each number of paths.
#include "api/distribution.hpp"
#include "api/histogram.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode run_hist(const Given& given, Session& session) {
  session.outputs.check_tables(given.all("--output"), {api::Format::svg});
  const std::vector<api::Design> designs = session.designs();
  const bool uses_structure = session.uses_structure();
  session.outputs.write(
      given.has("--metric") && !same_name(given.one("--metric"), "distance")
          ? api::distributions(session.context, designs, given.one("--metric"), uses_structure).report
          : api::histograms(session.context, designs, uses_structure).report);
  return kDone;
}

}  // namespace

Command hist_command() {
  return {"hist", "Count the ordered pairs of hosting nodes at each distance, or with each number of paths",
          "symplectic:M=2,n=10",
          joined({{designs_option(),
                   {"--metric", "NAME", "distance (the default), path_multiplicity or disjoint_paths"},
                   method_option(),
                   p_option(),
                   output_option(".svg")},
                  reading_options()}),
          run_hist};
}

}  // namespace topofront
