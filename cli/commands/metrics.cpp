// topofront metrics: what can be constrained, optimized and reported.
#include "api/listings.hpp"
#include "cli/commands/commands.hpp"
#include "cli/session.hpp"

namespace topofront {
namespace {

ExitCode run_metrics(const Given& /*given*/, Session& session) {
  session.outputs.write(api::metric_report());
  return kDone;
}

}  // namespace

Command metrics_command() {
  return {"metrics", "List the metrics, with units", "--format csv", {}, run_metrics};
}

}  // namespace topofront
