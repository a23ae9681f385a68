// topofront faults: how distances and throughput degrade as links or nodes fail.
#include <fmt/format.h>

#include "api/faults.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/session.hpp"
#include "engine/base/text.hpp"

namespace topofront {
namespace {

std::vector<api::Number> shares_of(const Given& given) {
  std::vector<api::Number> shares;
  if (!given.has("--shares")) return shares;
  for (std::string_view word : split(given.one("--shares"), ", ")) {
    const auto share = parse_share(word);
    if (!share || *share > 1)
      throw InputError(
          fmt::format("--shares takes numbers from 0 to 1, such as 0.1 or 10%, not {}", quote(word)));
    shares.emplace_back(*share);
  }
  if (shares.empty() || std::ssize(shares) > api::kMaxShares)
    throw InputError(fmt::format("--shares takes 1 to {} numbers, such as 0,0.1,0.2", api::kMaxShares));
  return shares;
}

ExitCode run_faults(const Given& given, Session& session) {
  api::FaultOptions options{given.choice("--fail", {"links", "nodes"}) == "nodes", shares_of(given)};
  options.trials = given.count("--trials", 1, api::kMaxTrials).value_or(options.trials);
  options.model = session.model;
  if (given.has("--metrics")) {
    options.metrics = given.names("--metrics");
    std::erase_if(*options.metrics, [](const std::string& name) { return same_name(name, "none"); });
  }
  session.outputs.check_tables(given.all("--output"), {api::Format::svg});
  const std::vector<api::Design> designs = session.designs();
  session.console.show_all_as_they_arise();
  session.outputs.write(api::faults(session.context, designs, options).report);
  return kDone;
}

}  // namespace

Command faults_command() {
  return {"faults", "Show how connectivity, distances and throughput degrade as links or nodes fail",
          "slimfly:q=13 --trials 50 --shares 0,0.1,0.2,0.5",
          joined({{designs_option(),
                   {"--fail", "links|nodes", "What fails (default: links)"},
                   {"--shares", "a,b", "The shares that fail (default: 0 to 0.9 in steps of 0.05)"},
                   {"--trials", "N", "Seeded trials at each share (default: 20)"},
                   {"--metrics", "a,b",
                    "What to find in each trial beside the distances, such as throughput_optimal or "
                    "disjoint_paths, or none (default: throughput)",
                    Option::Takes::many},
                   plan_option(),
                   p_option(),
                   output_option(".svg")},
                  setting_options(/*left_out=*/{"cost"}),
                  reading_options()}),
          run_faults};
}

}  // namespace topofront
