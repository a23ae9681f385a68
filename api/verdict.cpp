// What came of an optimization, in figures and in words.
#include <fmt/format.h>

#include "api/optimize.hpp"
#include "engine/base/text.hpp"

namespace topofront::api {
namespace {

bool aims_at_throughput(const OptimizeOptions& options) { return same_name(options.objective, "throughput"); }

std::string outcome(const Optimized& result, const OptimizeOptions& options) {
  const bool has_start = options.start.has_value();
  const std::string what = has_start
                               ? fmt::format("{} to remove, and {} to add", counted(result.removed, "cable"),
                                             with_commas(result.added))
                               : "the best graph is " + result.method;
  if (result.is_optimal && aims_at_throughput(options))
    return what + "; it meets the bound, so none has more throughput";
  if (result.is_optimal)
    return what +
           "; it meets the lower bound, so none has shorter paths, but --objective throughput may find one "
           "that carries more";
  if (has_start && result.added == 0 && options.max_moves == 1) return what + ", as a swap moves two";
  return what + (result.was_stopped || (has_start && result.added == 0)
                     ? ""
                     : "; more --effort may find a better one");
}

/// A few short cuts in a regular network draw far more than their share of the shortest paths.
void warn_of_lost_throughput(Verdict& verdict, bool was_aim) {
  const std::optional<Rational> before = verdict.evaluation.rows[0]["throughput"].number;
  const std::optional<Rational> after = verdict.evaluation.rows[1]["throughput"].number;
  if (!before || !after || *after * 100 >= *before * 95) return;
  verdict.notes.push_back(
      {Note::Level::alert, Note::Topic::answer,
       fmt::format("warning: throughput over shortest paths falls from {:.3g} to {:.3g}; {}compare --metrics "
                   "throughput_optimal",
                   before->to_double(), after->to_double(),
                   was_aim ? "" : "try --objective throughput, and ")});
}

}  // namespace

Verdict weigh(const Context& context, const OptimizeOptions& options, const Optimized& result,
              EvaluateOptions given) {
  given.metrics.insert(given.metrics.begin(), "mean_path_lower");
  if (options.start || aims_at_throughput(options)) given.metrics.emplace_back("throughput");
  std::vector<Design> designs = {result.design};
  if (result.before) designs.insert(designs.begin(), *result.before);
  Verdict verdict{evaluate(context, designs, given),
                  {{Note::Level::note, Note::Topic::answer, outcome(result, options)}}};
  if (result.was_stopped)
    verdict.notes.push_back({Note::Level::alert, Note::Topic::answer,
                             "warning: the run was stopped early, and this is the best wiring that it had"});
  if (result.before) warn_of_lost_throughput(verdict, aims_at_throughput(options));
  return verdict;
}

}  // namespace topofront::api
