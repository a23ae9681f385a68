#include "engine/flow/hostile/hardest_traffic.hpp"

#include <algorithm>
#include <cmath>

#include "engine/flow/hostile/longest_matching.hpp"

namespace topofront {
namespace {

/// A matching whose own lengths prove less than this share of the best bound is only another long one.
constexpr double kTelling = 0.75;
/// The first favourite is solved to this gap before any other. Its bound is then near its end, and may spare
/// the rest.
constexpr double kRoughGap = 0.08;
constexpr Count kMostHardenings = 3;
/// A candidate is worth solving, or hardening again, if it seems harder by this share.
constexpr double kWorthwhile = 0.005;

bool same_flows(const Permutation& a, const Permutation& b) {
  return std::ranges::equal(a, b, [](const Flow& x, const Flow& y) {
    return x.from == y.from && x.to == y.to && x.weight == y.weight;
  });
}

}  // namespace

std::vector<Count> lengths_across(const Graph& graph, const std::function<Count(Node)>& side) {
  std::vector<Count> sides;
  for (Node node = 0; node < graph.nodes(); ++node) sides.push_back(side(node));
  std::vector<Count> lengths;
  for (Node node = 0; node < graph.nodes(); ++node) {
    for (const Node other : graph.neighbours(node))
      lengths.push_back(sides[node] != sides[other] ? kLongestArc : 1);
  }
  return lengths;
}

HardestTraffic::HardestTraffic(HostileProblem problem, FlowLimits limits)
    : problem_(std::move(problem)), limits_(std::move(limits)) {
  unweighed_.emplace_back([this] {
    return matched("the longest matching", std::vector<Count>(problem_.network.graph.arcs(), 1));
  });
  for (NamedPermutation& shift : problem_.shifts)
    unweighed_.emplace_back([&shift] { return Trial{std::move(shift)}; });
  for (const MatchingHint& hint : problem_.hints)
    unweighed_.emplace_back([this, &hint] { return matched(hint.name, hint.lengths()); });
}

FlowLimits HardestTraffic::limits_left() const {
  FlowLimits left = limits_;
  left.work -= work_;
  // The favourite's solver is kept beside the one in hand, and every candidate has its lengths.
  const Count held =
      shared_flow_bytes(problem_.network) * 2 +
      8 * problem_.network.graph.arcs() * (std::ssize(problem_.shifts) + std::ssize(problem_.hints) + 3);
  left.lease = [held, lease = limits_.lease](Count bytes, Count wanted) {
    return lease(bytes + held, wanted + held) - held;
  };
  return left;
}

bool HardestTraffic::is_settled() const {
  return most_congestion_ && CongestionBounds{hardest_.bounds.proved, *most_congestion_}.are_close();
}

bool HardestTraffic::may_be_harder(const CongestionBounds& bounds) const {
  return !CongestionBounds{hardest_.bounds.proved, bounds.found}.are_close();
}

HardestTraffic::Trial HardestTraffic::matched(std::string name, std::vector<Count> lengths) {
  if (lengths.empty()) return {};
  // One matching must leave work for the rest.
  FlowLimits limits = limits_left();
  limits.work /= 4;
  Matching matching =
      longest_matching(problem_.network.graph, problem_.network.demand.weights, lengths, limits);
  work_ += matching.work;
  is_cut_short_ = is_cut_short_ || matching.work == 0 || matching.work >= limits.work;
  return {{std::move(name), std::move(matching.flows)}, std::move(lengths)};
}

std::unique_ptr<FlowSolver> HardestTraffic::solver_for(Trial& trial) {
  FlowProblem posed = problem_.network;
  posed.demand = {.flows = trial.traffic.flows};
  auto solver = std::make_unique<FlowSolver>(std::move(posed), limits_left());
  if (!trial.lengths.empty())
    trial.is_telling = solver->try_lengths(trial.lengths) >= kTelling * hardest_.bounds.proved;
  work_ += solver->work();
  return solver;
}

void HardestTraffic::crown(Trial trial) {
  hardest_ = std::move(trial);
  least_ = std::max(least_, hardest_.bounds.least());
}

void HardestTraffic::weigh(Trial trial) {
  const auto is_same = [&](const Trial& known) {
    return same_flows(known.traffic.flows, trial.traffic.flows);
  };
  if (trial.traffic.flows.empty() || is_same(hardest_) || std::ranges::any_of(unsolved_, is_same)) return;
  const std::unique_ptr<FlowSolver> solver = solver_for(trial);
  trial.bounds = solver->bounds();
  trial.lengths = solver->certificate().lengths;
  if (trial.bounds.proved > hardest_.bounds.proved) crown(trial);
  if (trial.is_telling) unsolved_.push_back(std::move(trial));
}

/// False if none is left to solve.
bool HardestTraffic::take_next_trial() {
  std::erase_if(unsolved_, [&](const Trial& trial) { return !may_be_harder(trial.bounds); });
  if (!unsolved_.empty()) {
    const auto worst =
        std::ranges::max_element(unsolved_, {}, [](const Trial& trial) { return trial.bounds.proved; });
    in_hand_ = {*worst, solver_for(*worst)};
    unsolved_.erase(worst);
  } else if (favourite_.solver) {
    in_hand_ = std::move(favourite_);
    in_hand_.goes_to_end = true;
  } else if (!hardest_.is_solved && !hardest_.bounds.are_close()) {
    in_hand_ = {hardest_, solver_for(hardest_), true};
    hardest_.is_solved = true;
  }
  return in_hand_.solver != nullptr;
}

void HardestTraffic::solve_further() {
  FlowSolver& solver = *in_hand_.solver;
  const Count before = solver.work();
  const bool has_moved = solver.step();
  work_ += solver.work() - before;
  const CongestionBounds bounds = solver.bounds();
  // A permutation whose interval holds the best bound so far is as hard, and known better.
  if (bounds.proved >= hardest_.bounds.proved ||
      (bounds.are_close() && bounds.found >= hardest_.bounds.proved))
    crown({in_hand_.trial.traffic, solver.certificate().lengths, bounds, in_hand_.goes_to_end || !has_moved});
  is_cut_short_ = is_cut_short_ || (!has_moved && !bounds.are_close());
  if (has_moved && may_be_harder(bounds)) {
    if (in_hand_.goes_to_end || !solver.guess()) return;
    if (*solver.guess() > std::max(highest_guess_, hardest_.bounds.proved) * (1 + kWorthwhile)) {
      if (highest_guess_ == 0 && !bounds.are_close(kRoughGap)) return;
      highest_guess_ = *solver.guess();
      favourite_ = std::move(in_hand_);
    }
  }
  in_hand_ = {};
}

bool HardestTraffic::harden() {
  if (hardenings_ == kMostHardenings || hardest_.bounds.proved <= hardened_from_ * (1 + kWorthwhile))
    return false;
  ++hardenings_;
  hardened_from_ = hardest_.bounds.proved;
  const std::string& name = hardest_.traffic.name;
  weigh(matched(name.ends_with(", hardened") ? name : name + ", hardened", hardest_.lengths));
  return true;
}

bool HardestTraffic::step() {
  if (work_ >= limits_.work) {
    is_cut_short_ = true;
    return false;
  }
  if (in_hand_.solver) {
    solve_further();
    return true;
  }
  if (!most_congestion_ && unweighed_.size() <= problem_.hints.size())
    most_congestion_ = problem_.most_congestion ? problem_.most_congestion() : HUGE_VAL;
  if (is_settled()) return false;
  if (!unweighed_.empty()) {
    weigh(unweighed_.front()());
    unweighed_.pop_front();
    return true;
  }
  return take_next_trial() || harden();
}

}  // namespace topofront
