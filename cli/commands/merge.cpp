// topofront merge: the shards of a search, as the report of one run.
#include <fmt/format.h>

#include "api/search.hpp"
#include "cli/commands/commands.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

ExitCode run_merge(const Given& given, Session& session) {
  session.outputs.check_search();
  const api::SearchResult result = api::merge(session.context, given.all("SHARD"));
  if (given.has("--all") && !result.has_all)
    throw InputError("these shards hold only fronts; for --all, run each as search --shard I/N --all FILE");
  if (given.has("--by-family") && !result.has_by_family)
    throw InputError(
        "these shards lack the families' fronts; run each as search --shard I/N --by-family FILE");
  session.outputs.write(session.outputs.of(result), [&] { session.console.show_briefs(result); });
  if (result.caveat) {
    session.console.show(*result.caveat);
    return kIncomplete;
  }
  ExitCode code = kDone;
  for (const api::Answer& answer : result.answers) {
    if (answer.front_size > 0) continue;
    session.console.alert(
        fmt::format("No design is feasible{}. With -o front.html, a page shows any nearest misses found.",
                    answer.name.empty() ? "" : fmt::format(" in scenario {}", quote(answer.name))));
    code = kInfeasible;
  }
  return code;
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "Join the shards of a search into its report",
      "part-*.shard -o front.csv",
      {{"SHARD", "", "Every file that search --shard wrote", Option::Takes::many},
       output_option(".html, .svg"),
       {"--all", "FILE", "Also write every feasible design, if the shards were made with --all"},
       {"--by-family", "FILE", "Also write each family's front, if the shards were made with --by-family"},
       price_flips_option()},
      run_merge};
}

}  // namespace topofront
