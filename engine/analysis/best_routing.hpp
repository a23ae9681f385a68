// The facet of a wiring's throughput under uniform traffic and the best routing. It takes the first of these
// that settles it: the family's formulas, the even split against the cheap bounds, and the flow solver. With
// equal hosts the flow does not depend on p, so one solve serves all.
#pragma once

#include <array>
#include <memory>

#include "engine/analysis/flow_stages.hpp"
#include "engine/base/value.hpp"
#include "engine/flow/solver/flow_solver.hpp"

namespace topofront {

/// The least congestion when each two hosts exchange 1, or else the product of their endpoints. The wiring
/// has two hosts or more.
class UniformFlow {
 public:
  UniformFlow(Analysis& analysis, bool by_endpoints);
  UniformFlow(const UniformFlow&) = delete;
  UniformFlow& operator=(const UniformFlow&) = delete;

  [[nodiscard]] bool is_by_formula() const { return by_formula_.is_final; }
  /// So far. A final one with no congestion means that some hosts cannot reach each other.
  [[nodiscard]] const FlowResult& result() const { return is_by_formula() ? by_formula_ : stages_.result(); }
  /// False if the result was final.
  bool advance() { return !is_by_formula() && stages_.advance(); }
  const FlowResult& finish();
  /// Of each arc, that prove the final result; empty if a cheap bound does.
  std::vector<Count> lengths();

  void shed() noexcept;

 private:
  FlowResult run(Count steps);
  FlowResult solve(const FlowResult& known, Count rounds);

  Analysis& analysis_;
  bool by_endpoints_;
  FlowResult by_formula_;
  FlowStages stages_;
  std::unique_ptr<FlowSolver> solver_;
  std::optional<std::vector<Count>> lengths_;
};

/// All values are empty for a network with one host.
class BestRouting : public Facet {
 public:
  static constexpr Method kMethod{"best routing", 2};

  explicit BestRouting(Analysis& analysis) : analysis_(analysis) {}

  /// What the best routing that was found achieves.
  Value found(Count p);
  /// What no routing can beat.
  Value proved(Count p);
  /// At least both, from what is known so far, and not capped at 1. As flow(), it needs two hosts or more.
  Rational uncapped_ceiling(Count p);
  /// Tightens that. False if the values need no more work.
  bool sketch(Count p);
  /// Whether they need none for any p.
  bool is_known();

  UniformFlow& flow(Count p);

  void shed() noexcept override;

 private:
  Analysis& analysis_;
  std::array<std::unique_ptr<UniformFlow>, 2> flows_;
};

}  // namespace topofront
