#include "engine/flow/solver/flow_solver.hpp"

#include <cmath>
#include <numbers>
#include <utility>

#include "engine/base/disjoint_sets.hpp"
#include "engine/flow/link_loads.hpp"
#include "engine/flow/routed_traffic.hpp"

namespace topofront {
namespace {

/// At the usual limit on work or below, and in proportion above it.
constexpr Count kMostRounds = 3000;
/// The lengths start afresh if so many rounds leave this share of the gap. Links of very unlike capacities
/// can do that.
constexpr Count kPatience = 300;
constexpr double kStalled = 0.9;
/// These cover all walks of three hops, and most of four.
constexpr Count kLeastSweeps = 4;
/// Walks get more sweeps if those they have are proved to leave this share of the gap.
constexpr double kSweepsToBlame = 0.4;
/// A round's work on each orbit, beside the sweeps.
constexpr Count kOrbitWork = 2000;

FlowProblem leased(FlowProblem problem, const FlowLimits& limits) {
  limits.lease(shared_flow_bytes(problem), 0);
  return problem;
}

std::vector<double> even_split_of(const FlowProblem& problem, const FlowLimits& limits) {
  const Demand& demand = problem.demand;
  const Count shared = shared_flow_bytes(problem);
  if (!demand.weights.empty()) {
    return link_loads(problem.graph,
                      {.endpoints = demand.weights, .memory = limits.lease(shared, 0), .tick = limits.tick})
        .of_arc;
  }
  std::vector<Flow> flows = demand.flows;
  std::ranges::stable_sort(flows, {}, &Flow::to);
  Wide total = 0;
  for (const Flow& flow : flows) total += flow.weight;
  return route_traffic(problem.graph, flows, total, Routing::paths, limits.tick).loads;
}

/// Whether bundles of no length join all the hosts, so that the lengths prove nothing. They must be the same
/// in both directions.
bool joins_hosts_freely(const FlowNetwork& network, const OrbitValues& lengths) {
  DisjointSets<Node> parts(network.nodes());
  for (Node node = 0; node < network.nodes(); ++node) {
    for (Count bundle = network.first[node]; bundle < network.middle[node]; ++bundle) {
      if (lengths[network.orbit[bundle]] == 0) parts.join(node, network.target[bundle]);
    }
  }
  for (Node host = 1; host < network.problem.graph.hosts(); ++host) {
    if (parts.find(host) != 0) return false;
  }
  return true;
}

/// The share of `fresh` for which a blend with `old` has the lowest peak.
double best_share(const OrbitValues& old, const OrbitValues& fresh) {
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 16; ++halving) {
    const double share = (low + high) / 2;
    double peak = 0;
    bool rises = false;
    for (size_t i = 0; i < old.size(); ++i) {
      const double blend = old[i] + share * (fresh[i] - old[i]);
      if (blend <= peak) continue;
      peak = blend;
      rises = fresh[i] > old[i];
    }
    (rises ? high : low) = share;
  }
  return high == 1 ? 1 : low;
}

}  // namespace

FlowSolver::FlowSolver(FlowProblem problem, FlowLimits limits, std::span<const double> even_split)
    : problem_(leased(std::move(problem), limits)),
      limits_(std::move(limits)),
      network_(problem_),
      walks_(network_, limits_),
      ascent_(network_) {
  if (even_split.empty()) {
    work_ += 8 * network_.sweep_work();
    start(even_split_of(problem_, limits_));
  } else {
    start(even_split);
  }
}

void FlowSolver::start(std::span<const double> even_split) {
  congestion_.assign(network_.orbits(), 0);
  network_.each_arc(
      [&](Count arc, double /*capacity*/, Node orbit) { congestion_[orbit] += even_split[arc]; });
  for (size_t i = 0; i < congestion_.size(); ++i) congestion_[i] /= network_.capacity[i];
  found_ = *std::ranges::max_element(congestion_);
  if (limits_.keeps_routings) routings_.emplace_back();

  sweeps_ = std::max(kLeastSweeps, try_proof(OrbitValues(network_.orbits(), 1)).sweeps);
  if (bounds().meet()) return;
  OrbitValues busiest;
  for (const double congestion : congestion_) busiest.push_back(congestion > found_ * (1 - 1e-10) ? 1 : 0);
  const bool is_all_to_all = !problem_.demand.weights.empty();
  if (!is_all_to_all || !joins_hosts_freely(network_, busiest)) try_proof(busiest);
  if (!bounds().meet()) try_single_hosts();
  if (!is_all_to_all) return;
  OrbitValues loads(congestion_.size());
  std::ranges::transform(congestion_, network_.capacity, loads.begin(), std::multiplies<>());
  ascent_.start_from(loads);
}

/// Traffic of very uneven weights is often held up where it leaves or reaches one host.
void FlowSolver::try_single_hosts() {
  const Graph& graph = problem_.graph;
  std::vector<double> traffic(2 * size_t{graph.hosts()});  // sent and received, in turn
  for (const Flow& flow : problem_.demand.flows) {
    traffic[2 * size_t{flow.from}] += static_cast<double>(flow.weight);
    traffic[2 * size_t{flow.to} + 1] += static_cast<double>(flow.weight);
  }
  for (size_t end = 0; end < traffic.size(); ++end) {
    const auto host = static_cast<Node>(end / 2);
    double capacity = 0;
    for (Count arc = graph.first_arc(host); arc < graph.first_arc(host + 1); ++arc)
      capacity += problem_.capacities[graph.link_class(arc)];
    traffic[end] /= capacity;
  }
  const auto worst = std::ranges::max_element(traffic);
  if (*worst <= proved_) return;
  const auto host = static_cast<Node>((worst - traffic.begin()) / 2);
  const std::vector<Node>& orbits =
      (worst - traffic.begin()) % 2 == 0 ? network_.orbit : network_.reverse_orbit;
  OrbitValues lengths(network_.orbits());
  for (Count bundle = network_.first[host]; bundle < network_.first[host + 1]; ++bundle)
    lengths[orbits[bundle]] += 1 / network_.size[orbits[bundle]];
  try_proof(lengths);
}

LengthBound FlowSolver::try_proof(const OrbitValues& lengths) {
  std::vector<Length> whole = whole_lengths(lengths);
  const LengthBound bound = length_bound(network_, whole, sweeps_, limits_.work - work(), limits_);
  work_ += bound.work;
  if (bound.congestion > proved_) {
    proved_ = bound.congestion;
    proof_ = std::move(whole);
  }
  return bound;
}

/// Their mean over each orbit proves no less.
double FlowSolver::try_lengths(std::span<const Count> lengths) {
  OrbitValues mean(network_.orbits());
  network_.each_arc([&](Count arc, double capacity, Node orbit) {
    mean[orbit] += static_cast<double>(lengths[arc]) * capacity / network_.capacity[orbit];
  });
  return try_proof(mean).congestion;
}

void FlowSolver::take_as_proved(double congestion) { given_ = std::max(given_, congestion); }

CongestionBounds FlowSolver::bounds() const { return {std::max(proved_, given_), found_}; }

void FlowSolver::blend_in(const OrbitValues& loads, const OrbitValues& halvings) {
  OrbitValues blend(loads.size());
  std::ranges::transform(loads, network_.capacity, blend.begin(), std::divides<>());
  const double share = best_share(congestion_, blend);
  for (size_t i = 0; i < blend.size(); ++i) blend[i] = share * blend[i] + (1 - share) * congestion_[i];
  const double peak = *std::ranges::max_element(blend);
  if (peak >= found_) return;
  found_ = peak;
  congestion_ = std::move(blend);
  if (!limits_.keeps_routings) return;
  for (WalkRouting& routing : routings_) routing.share *= 1 - share;
  std::erase_if(routings_, [](const WalkRouting& routing) { return routing.share == 0; });
  WalkRouting& routing =
      routings_.emplace_back(WalkRouting{std::vector<double>(problem_.graph.arcs()), sweeps_, share});
  network_.each_arc([&](Count arc, double capacity, Node orbit) {
    const double of_bundle = capacity * network_.size[orbit] / network_.capacity[orbit];
    routing.halvings[arc] = halvings[orbit] - std::log2(network_.spread[orbit] * of_bundle);
  });
}

/// `level` is the mean congestion of this round.
void FlowSolver::seek_proof(double level) {
  const OrbitValues gains = ascent_.gains();
  const bool by_gains = ++proofs_ % 3 != 0 && !gains.empty();
  const double within_sweeps = try_proof(by_gains ? gains : ascent_.lengths()).within_sweeps;
  const double proved = bounds().proved;
  if (within_sweeps > proved + kSweepsToBlame * std::max(level - proved, proved * kFlowGap / 2))
    sweeps_ += std::max<Count>(1, sweeps_ / 4);
}

bool FlowSolver::step() {
  if (proved_ == 0 || bounds().are_close() || walks_.work_of(sweeps_) > limits_.work - work() ||
      rounds_ >= std::max(kMostRounds, limits_.work / (kFlowWork / kMostRounds)))
    return false;
  if (rounds_ % kPatience == 0) {
    const double gap = 1 - bounds().proved / found_;
    if (rounds_ > 0 && gap > kStalled * std::exchange(earlier_gap_, gap)) ascent_.restart();
  }
  ++rounds_;
  work_ += kOrbitWork * static_cast<Count>(network_.orbits());
  // Each hop costs one halving more, so that long walks die out even where links have no length.
  OrbitValues halvings = ascent_.lengths();
  for (double& length : halvings) length = 1 + length * std::numbers::log2e;
  std::optional<OrbitValues> loads = walks_.run(halvings, sweeps_);
  if (!loads) {
    const Count needed = try_proof(halvings).sweeps;
    if (needed <= sweeps_) ascent_.restart();
    sweeps_ = std::clamp(needed, sweeps_, sweeps_ + 1 + sweeps_ / 4);
    ascent_.forget_last();
    return true;
  }
  blend_in(*loads, halvings);
  if (bounds().are_close()) return true;
  const Count sweeps = sweeps_;
  const double level = ascent_.mean_congestion(*loads);
  // Under all-to-all traffic the hops alone often prove nearly all that these lengths could.
  const double worth_proving = bounds().proved * (problem_.demand.weights.empty() ? 1 : 1 + kFlowGap / 4);
  if (rounds_ % (rounds_ <= 48 ? 2 : 4) == 0 && level > worth_proving) seek_proof(level);
  if (!ascent_.advance(*std::move(loads), bounds().proved)) ascent_.restart();
  if (sweeps_ != sweeps) ascent_.forget_last();
  return true;
}

void FlowSolver::solve() {
  while (step()) {
  }
}

std::vector<double> FlowSolver::loads() const {
  std::vector<double> loads(problem_.graph.arcs());
  network_.each_arc(
      [&](Count arc, double capacity, Node orbit) { loads[arc] = capacity * congestion_[orbit]; });
  return loads;
}

FlowCertificate FlowSolver::certificate() const {
  FlowCertificate certificate{routings_, std::vector<Count>(problem_.graph.arcs())};
  if (!proof_.empty())
    network_.each_arc(
        [&](Count arc, double /*capacity*/, Node orbit) { certificate.lengths[arc] = proof_[orbit]; });
  return certificate;
}

}  // namespace topofront
