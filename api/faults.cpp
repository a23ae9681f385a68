#include "api/faults.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/internal/call.hpp"
#include "api/internal/states.hpp"
#include "api/internal/typed_value.hpp"
#include "engine/base/text.hpp"
#include "reports/pictures/pictures.hpp"
#include "reports/tables/fault_table.hpp"
#include "search/metrics/metric_table.hpp"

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

std::vector<const Metric*> metrics_of(const FaultOptions& options) {
  if (!options.metrics) return {&metric_named("throughput")};
  std::vector<const Metric*> metrics;
  for (const std::string& name : *options.metrics) {
    const Metric& metric = metric_named(name);
    if (!follows_faults(metric)) {
      std::vector<std::string_view> names;
      for (const Metric& other : all_metrics()) {
        if (follows_faults(other)) names.push_back(other.name);
      }
      throw InputError(fmt::format(
          "{} is not among the metrics that can be added to the distances of a damaged network; use {}",
          metric.name, fmt::join(names, ", ")));
    }
    if (std::ranges::count(metrics, &metric) == 0) metrics.push_back(&metric);
  }
  return metrics;
}

/// Metrics that were not asked for may take fewer trials, or be left empty.
FaultCurve curve_of(detail::Call& call, const topofront::Design& design, const FaultPlan& plan,
                    std::span<const Metric* const> metrics, bool are_asked_for, const Settings& settings) {
  // Progress goes by the trials, not by the kernels within them.
  Settings own = settings;
  own.tick = [&](Count /*done*/, Count /*total*/) { pulse(settings.tick); };
  Analysis whole(design.shape, own);
  const Cluster intact = Cluster::checked(whole, design);
  Analysis& analysis = intact.network();
  if (Rational(analysis.degrees().links) * analysis.topology().hosts() *
          (2 * plan.trials * std::ssize(plan.shares)) >
      kMaxSearchWork) {
    throw InputError(fmt::format(
        "these trials on {} are past the limit of 10^14 steps; ask for fewer --trials or --shares",
        design.name()));
  }
  FaultCurve curve{design.name(),
                   fault_curve(analysis.graph(), plan, analysis.spare_memory(), settings.tick)};
  const Count trials = are_asked_for ? plan.trials : affordable_throughput_trials(analysis);
  if (trials < plan.trials) {
    call.tell({Note::Level::note, Note::Topic::answer,
               fmt::format(
                   "the throughput of {} is from {} at each share, to save time; --metrics throughput takes "
                   "all {}, and --metrics none leaves it out",
                   design.name(), counted(trials, "trial"), plan.trials)});
  }
  try {
    measure_under_faults(intact, plan, metrics, trials, curve, settings.tick);
  } catch (const Cancelled&) {
    throw;
  } catch (const RunError& error) {
    if (are_asked_for) throw;
    // Nobody asked for it, and the distances still stand.
    curve.values.assign(curve.steps.size(), {{}});
    call.tell({Note::Level::alert, Note::Topic::answer,
               fmt::format("{} has no throughput: {}", design.name(), error.what())});
  }
  return curve;
}

std::vector<Faults::Step> typed_steps(const FaultCurve& curve, const std::vector<const Metric*>& metrics) {
  std::vector<Faults::Step> steps;
  for (size_t i = 0; i < curve.steps.size(); ++i) {
    Faults::Step& step = steps.emplace_back(
        Faults::Step{curve.steps[i].share, curve.steps[i].failed, curve.steps[i].connected});
    for (size_t m = 0; m < metrics.size(); ++m) {
      std::vector<Value>& values = step.values[std::string(metrics[m]->name)];
      for (const topofront::Value& value : curve.values[i][m]) values.push_back(detail::typed(value));
    }
  }
  return steps;
}

}  // namespace

Faults faults(const Context& context, const std::vector<Design>& designs, const FaultOptions& options) {
  detail::Call call(context.state());
  const Settings settings = call.watched_settings(options.model.state().model);
  const FaultPlan plan = plan_of(options, settings.seed);
  const std::vector<const Metric*> metrics = metrics_of(options);
  std::vector<FaultCurve> curves;
  std::vector<std::vector<Faults::Step>> typed;
  for (const Design& design : designs) {
    call.carry(design.notes());
    if (design.planes() * design.rails() > 1)
      call.tell(
          {Note::Level::note, Note::Topic::answer, "the failures are those of one copy of " + design.name()});
    curves.push_back(call.run([&] {
      return curve_of(call, detail::design_in(context, design.state()), plan, metrics,
                      options.metrics.has_value(), settings);
    }));
    typed.push_back(typed_steps(curves.back(), metrics));
  }
  const auto picture = [curves, plan, metrics, home = context.state()](std::ostream& out) {
    write_fault_picture(curves, plan, metrics, home->registry, out);
  };
  return {
      std::move(typed), call.take_notes(),
      Report(detail::ReportState{fault_table(curves, plan.trials, metrics), {}, {{Format::svg, picture}}})};
}

}  // namespace topofront::api
