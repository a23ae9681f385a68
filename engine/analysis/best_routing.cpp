#include "engine/analysis/best_routing.hpp"

#include <algorithm>
#include <cmath>

#include "engine/analysis/loads.hpp"
#include "engine/analysis/natural_cuts.hpp"
#include "engine/analysis/throughput.hpp"

namespace topofront {
namespace {

/// Before the solver's rounds, which count from 0.
constexpr Count kCheapBounds = -2;
constexpr Count kEvenSplit = -1;
constexpr std::array<Count, 8> kUniformSteps = {kCheapBounds, kEvenSplit, 0, 4, 8, 16, 32, kUnbounded};

bool is_close(const FlowResult& result) {
  return result.most && CongestionBounds{result.least.to_double(), result.most->to_double()}.are_close();
}

}  // namespace

UniformFlow::UniformFlow(Analysis& analysis, bool by_endpoints)
    : analysis_(analysis),
      by_endpoints_(by_endpoints),
      stages_(analysis, BestRouting::kMethod, kUniformSteps, by_endpoints ? "by endpoints" : "by hosts",
              [this](Count steps) { return run(steps); }) {
  if (by_endpoints) return;
  const NaturalCuts& cuts = analysis.facet<NaturalCuts>();
  by_formula_ = {cuts.by_formula().uniform, cuts.formulas().uniform};
  by_formula_.is_final = by_formula_.most == by_formula_.least;
}

FlowResult UniformFlow::run(Count steps) {
  if (!analysis_.paths()) return {.is_final = true};
  FlowResult result{analysis_.facet<Throughput>().proved_congestion(by_endpoints_), by_formula_.most};
  if (steps == kCheapBounds) return result;
  const Loads::Busiest& even = analysis_.facet<Loads>().busiest(by_endpoints_);
  if (even.sampled) return {result.least, result.most, true, !is_close(result)};
  if (even.load.to_double() < result.least.to_double() * (1 - 1e-9)) {
    throw RunError(analysis_.shape().name() +
                   " carries more than its family's formulas allow; run families --check on it");
  }
  // The last digits of a load may fall short of the bound.
  result.most = std::max(result.least, std::min(even.load, result.most.value_or(even.load)));
  result.is_final = result.most == result.least;
  return result.is_final || steps == kEvenSplit ? result : solve(result, steps);
}

FlowResult UniformFlow::solve(const FlowResult& known, Count rounds) {
  if (!solver_) {
    const std::span<const double> even_split = analysis_.facet<Loads>().of_arcs(by_endpoints_);
    solver_ = std::make_unique<FlowSolver>(uniform_problem(analysis_, by_endpoints_), flow_limits(analysis_),
                                           even_split);
    solver_->take_as_proved(known.least.to_double());
  }
  const auto bounds = [&] {
    return CongestionBounds{solver_->bounds().proved,
                            std::min(solver_->bounds().found, known.most->to_double())};
  };
  bool can_go_on = true;
  while (can_go_on && solver_->rounds() < rounds && !bounds().are_close()) can_go_on = solver_->step();

  const CongestionBounds reached = bounds();
  FlowResult result{std::clamp(reached.least(), known.least, *known.most),
                    std::clamp(reached.most(), known.least, *known.most), !can_go_on || reached.are_close(),
                    !can_go_on && !reached.are_close()};
  if (CongestionBounds{reached.proved, known.most->to_double()}.meet())
    result = {*known.most, known.most, true};
  if (result.is_final) {
    lengths_ = solver_->certificate().lengths;
    solver_.reset();
  }
  return result;
}

const FlowResult& UniformFlow::finish() {
  while (advance()) {
  }
  return result();
}

std::vector<Count> UniformFlow::lengths() {
  finish();
  if (!lengths_ && !is_by_formula()) run(kUnbounded);  // the cache has no lengths
  return lengths_.value_or(std::vector<Count>());
}

void UniformFlow::shed() noexcept {
  solver_.reset();
  lengths_.reset();
}

UniformFlow& BestRouting::flow(Count p) {
  const bool by_endpoints = analysis_.weighs_hosts(p);
  std::unique_ptr<UniformFlow>& flow = flows_[by_endpoints ? 1 : 0];
  if (!flow) flow = std::make_unique<UniformFlow>(analysis_, by_endpoints);
  return *flow;
}

void BestRouting::shed() noexcept {
  for (const auto& flow : flows_) {
    if (flow) flow->shed();
  }
}

bool BestRouting::is_known() {
  return analysis_.topology().hosts() < 2 ||
         (analysis_.topology().attached().empty() && flow(1).result().is_final);
}

Rational BestRouting::uncapped_ceiling(Count p) {
  Throughput& throughput = analysis_.facet<Throughput>();
  const FlowResult& result = flow(p).result();
  if (result.least > 0) return throughput.rate_at(result.least, p);
  return result.is_final ? 0 : throughput.uncapped_ceiling(p);
}

bool BestRouting::sketch(Count p) {
  if (analysis_.topology().hosts() < 2) return false;
  const std::optional<Rational>& most = flow(p).result().most;
  return !(most && analysis_.facet<Throughput>().rate_at(*most, p) >= 1) && flow(p).advance();
}

Value BestRouting::proved(Count p) {
  if (analysis_.topology().hosts() < 2) return {};
  while (sketch(p)) {
  }
  Value upper{std::min<Rational>(1, uncapped_ceiling(p))};
  const FlowResult& result = flow(p).result();
  upper.is_cut_short =
      result.is_cut_short && !(result.most && analysis_.facet<Throughput>().rate_at(*result.most, p) >= 1);
  return upper;
}

Value BestRouting::found(Count p) {
  Value upper = proved(p);
  if (upper.number.value_or(0) == 0) return upper;
  Throughput& throughput = analysis_.facet<Throughput>();
  const FlowResult& result = flow(p).result();
  std::optional<Rational> reached;
  if (result.most) reached = std::min<Rational>(1, throughput.rate_at(*result.most, p));
  if (reached == upper.number) return {reached};
  // Where the loads are sampled, no routing was summed in full.
  const Rational number = std::max(reached.value_or(0), *throughput.even_split(p).number);
  Value value = Value::estimate(number, {reached, upper.number});
  value.is_cut_short = upper.is_cut_short;
  return value;
}

}  // namespace topofront
