#include "api/faults.hpp"

#include <fmt/format.h>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "engine/base/text.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/fault_table.hpp"

namespace topofront::api {
namespace {

FaultPlan plan_of(const FaultOptions& options, Count seed) {
  if (options.trials < 1 || options.trials > kMaxTrials)
    throw InputError(fmt::format("trials is {}; give 1 to {}", options.trials, with_commas(kMaxTrials)));
  if (std::ssize(options.shares) > kMaxShares)
    throw InputError(fmt::format("there are {} shares; give at most {}", options.shares.size(), kMaxShares));
  FaultPlan plan{options.fails_nodes, {}, options.trials, seed};
  for (const Number& share : options.shares) {
    if (share.exact() < 0 || share.exact() > 1)
      throw InputError(fmt::format("a share is {}; give 0 to 1", share.exact().str()));
    plan.shares.push_back(share.exact());
  }
  for (Count twentieths = 0; options.shares.empty() && twentieths <= 18; ++twentieths)
    plan.shares.emplace_back(twentieths, 20);
  return plan;
}

std::vector<FaultStep> curve_of(const topofront::Design& design, const FaultPlan& plan,
                                const Settings& settings) {
  Analysis whole(design.shape, settings);
  Analysis& analysis = Cluster::checked(whole, design).network();
  if (Rational(analysis.degrees().links) * analysis.topology().hosts() *
          (2 * plan.trials * std::ssize(plan.shares)) >
      kMaxSearchWork) {
    throw InputError(fmt::format(
        "these trials on {} are past the limit of 10^14 steps; ask for fewer --trials or --shares",
        design.name()));
  }
  return fault_curve(analysis.graph(), plan, analysis.spare_memory(), settings.tick);
}

}  // namespace

Faults faults(const Context& context, const std::vector<Design>& designs, const FaultOptions& options) {
  detail::Call call(context.state());
  const Settings settings = call.watched_settings(options.model.state().model);
  const FaultPlan plan = plan_of(options, settings.seed);
  std::vector<std::pair<std::string, std::vector<FaultStep>>> curves;
  std::vector<std::vector<Faults::Step>> typed;
  for (const Design& design : designs) {
    call.carry(design.notes());
    if (design.planes() * design.rails() > 1)
      call.tell(
          {Note::Level::note, Note::Topic::answer, "the failures are those of one copy of " + design.name()});
    curves.emplace_back(design.name(), call.run([&] {
      return curve_of(detail::design_in(context, design.state()), plan, settings);
    }));
    typed.emplace_back();
    for (const FaultStep& step : curves.back().second)
      typed.back().push_back({step.share, step.failed, step.connected});
  }
  const auto picture = [curves, plan, home = context.state()](std::ostream& out) {
    write_fault_picture(curves, plan, home->registry, out);
  };
  return {std::move(typed), call.take_notes(),
          Report(detail::ReportState{fault_table(curves, plan.trials), {}, {{Format::svg, picture}}})};
}

}  // namespace topofront::api
