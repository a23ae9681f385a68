// topofront merge: the shards of a search, as the report of one run.
#include <fmt/format.h>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "reports/prose/summary.hpp"
#include "search/study/study_file.hpp"

namespace topofront {
namespace {

ExitCode run_merge(const Given& given, Session& session) {
  std::vector<std::pair<std::string, Study>> shards;
  for (const std::string& path : given.all("SHARD")) {
    shards.emplace_back(
        path, parse_shard(read_text_file(session.protect(path), session.settings().memory->total() / 20),
                          session.registry()));
  }
  session.check_table_outputs(session.report_paths(), {"html", "svg"});
  const Study study = merge_shards(std::move(shards));
  if (given.has("--all") && !study.has_all)
    throw InputError("these shards hold only fronts; for --all, run each as search --shard I/N --all FILE");
  session.write(session.study_outputs(study));
  if (study.is_incomplete()) {
    session.alert(incomplete_text(study));
    return kIncomplete;
  }
  ExitCode code = kDone;
  for (const Study::Part& part : study.parts) {
    if (!part.result.rows.empty()) continue;
    session.alert(fmt::format("No design is feasible{}. A search without --shard gives the nearest misses.",
                              part.name.empty() ? "" : fmt::format(" in scenario {}", quote(part.name))));
    code = kInfeasible;
  }
  return code;
}

}  // namespace

Command merge_command() {
  return {"merge",
          "Join the shards of a search into its report",
          "part-*.shard -o front.csv",
          {{"SHARD", "", "Every file that search --shard wrote", Option::Takes::many},
           output_option(".html, .svg"),
           {"--all", "FILE", "Also write every feasible design, if the shards were made with --all"}},
          run_merge};
}

}  // namespace topofront
