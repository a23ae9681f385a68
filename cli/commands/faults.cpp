// topofront faults: how distances degrade as links or nodes fail.
#include <fmt/format.h>

#include "cli/session.hpp"
#include "engine/base/text.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/bill_table.hpp"

namespace topofront {
namespace {

constexpr Count kMaxTrials = 10'000;
constexpr Count kMaxShares = 200;

std::vector<Rational> shares_of(const Given& given) {
  std::vector<Rational> shares;
  if (!given.has("--shares")) {
    for (Count twentieths = 0; twentieths <= 18; ++twentieths) shares.emplace_back(twentieths, 20);
    return shares;
  }
  for (std::string_view word : split(given.one("--shares"), ", ")) {
    const auto share = parse_share(word);
    if (!share || *share > 1)
      throw InputError(
          fmt::format("--shares takes numbers from 0 to 1, such as 0.1 or 10%, not {}", quote(word)));
    shares.push_back(*share);
  }
  if (shares.empty() || std::ssize(shares) > kMaxShares)
    throw InputError(fmt::format("--shares takes 1 to {} numbers, such as 0,0.1,0.2", kMaxShares));
  return shares;
}

ExitCode run_faults(const Given& given, Session& session) {
  const FaultPlan plan{given.choice("--fail", {"links", "nodes"}) == "nodes", shares_of(given),
                       given.count("--trials", 1, kMaxTrials).value_or(20), session.settings().seed};
  const std::vector<Design> designs = session.designs();
  session.check_table_outputs(given.all("--output"), {"svg"});
  const Settings settings = session.settings_with_progress();
  std::vector<std::pair<std::string, std::vector<FaultStep>>> curves;
  for (const Design& design : designs) {
    Analysis analysis(design.shape, settings);
    if (Rational(analysis.degrees().links) * analysis.topology().hosts() *
            (2 * plan.trials * std::ssize(plan.shares)) >
        kMaxSearchWork) {
      throw InputError(fmt::format(
          "these trials on {} are past the limit of 10^14 steps; ask for fewer --trials or --shares",
          design.name()));
    }
    curves.emplace_back(design.name(),
                        fault_curve(analysis.graph(), plan, analysis.spare_memory(), settings.tick));
  }
  session.write(fault_table(curves, plan.trials),
                {{"svg", [&](std::ostream& out) { write_fault_picture(curves, plan, out); }}});
  return kDone;
}

}  // namespace

Command faults_command() {
  return {"faults",
          "Show how connectivity and distances degrade as links or nodes fail",
          "slimfly:q=13 --trials 50 --shares 0,0.1,0.2,0.5",
          {designs_option(),
           {"--fail", "links|nodes", "What fails (default: links)"},
           {"--shares", "a,b", "The shares that fail (default: 0 to 0.9 in steps of 0.05)"},
           {"--trials", "N", "Seeded trials at each share (default: 20)"},
           output_option(".svg")},
          run_faults};
}

}  // namespace topofront
