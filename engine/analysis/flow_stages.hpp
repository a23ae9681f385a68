// What the facets that run the flow solver share: its problem and limits, and its results at fixed steps.
#pragma once

#include <span>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/solver/flow_problem.hpp"

namespace topofront {

/// Uniform traffic on the graph, with the hosts weighted by their endpoints or else alike.
FlowProblem uniform_problem(Analysis& analysis, bool by_endpoints);
/// The model's limit on work, and the analysis's memory.
FlowLimits flow_limits(Analysis& analysis);
Count flow_work(const Model& model);

/// What is known of a least congestion.
struct FlowResult {
  Rational least = 0;
  std::optional<Rational> most = {};
  bool is_final = false;
  bool is_cut_short = false;  ///< by the limit on work
};

/// Long work that reports after fixed numbers of steps. Each report is cached, and none depends on where the
/// work was paused, so a search can stop at the first that rules a design out.
class FlowStages {
 public:
  /// Goes on from where it was, or from the start, until it has done so many steps in all or has finished.
  using Run = std::function<FlowResult(Count steps)>;

  /// `steps` rise to kUnbounded, and must outlive it. `inputs` are those of the cache beside the model's.
  FlowStages(Analysis& analysis, Method method, std::span<const Count> steps, std::string inputs, Run run)
      : analysis_(analysis),
        method_(method),
        steps_(steps),
        inputs_(std::move(inputs)),
        run_(std::move(run)) {}

  [[nodiscard]] const FlowResult& result() const { return result_; }
  /// Gets the next report. False if the last was final.
  bool advance();

 private:
  Analysis& analysis_;
  Method method_;
  std::span<const Count> steps_;  // that are still to come
  std::string inputs_;
  Run run_;
  FlowResult result_;
};

}  // namespace topofront
