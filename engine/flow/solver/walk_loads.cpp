#include "engine/flow/solver/walk_loads.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

namespace topofront {
namespace {

/// Sums within these leave room for the scale of the loads, and for what underflows not to matter.
constexpr double kLightest = 1e-200;
constexpr double kHeaviest = 1e80;
/// The gauge is the distance by weight, in so many parts of a halving.
constexpr Length kGaugeParts = 16;

/// 2^-x for a whole x from -1023, or 0 past the normal numbers.
double whole_halving(double x) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(std::max(1023 - x, 0.0)) << 52U);
}

/// 2^-x for x from 0 to 1. The library's exp2 may round differently on another processor.
double fractional_halving(double x) {
  double sum = 1;
  for (int term = 16; term > 0; --term) sum = 1 + sum * (x * (std::numbers::ln2 / term));
  return 1 / sum;
}

}  // namespace

Count WalkLoads::bytes_per_thread(const FlowNetwork& network, Count sweeps) {
  return network.nodes() * (sweeps + 5) * Count{sizeof(FlowRow)} + 8 * std::ssize(network.target);
}

void WalkLoads::set_weights(const OrbitValues& lengths) {
  Weights of_orbit;
  std::vector<Length> parts;
  for (size_t i = 0; i < lengths.size(); ++i) {
    const double whole = std::floor(lengths[i]);
    int exponent = 0;
    const double factor = std::frexp(network_.spread[i] * fractional_halving(lengths[i] - whole), &exponent);
    const double halvings = whole - exponent;
    of_orbit.factors.push_back(is_gauged_ ? factor : factor * whole_halving(halvings));
    of_orbit.halvings.push_back(halvings);
    // From 1/2 to 1, the logarithm is nearly a line.
    parts.push_back(static_cast<Length>(std::max(0.0, halvings + 2 * (1 - factor)) * kGaugeParts));
  }
  const auto spread_out = [&](std::span<const Node> orbits, Weights& weights) {
    weights.factors.resize(orbits.size());
    weights.halvings.resize(is_gauged_ ? orbits.size() : 0);
    for (size_t i = 0; i < orbits.size(); ++i) weights.factors[i] = of_orbit.factors[orbits[i]];
    for (size_t i = 0; i < weights.halvings.size(); ++i) weights.halvings[i] = of_orbit.halvings[orbits[i]];
  };
  spread_out(network_.orbit, outward_);
  spread_out(network_.reverse_orbit, inward_);
  if (is_gauged_) gauge_lengths_ = BatchDistances::inward(network_, parts);
}

void WalkLoads::set_gauge(const SourceBatch& batch, Buffers& own) const {
  own.distances.start(network_, batch);
  own.distances.sweep(network_, gauge_lengths_, kUnbounded);
  own.gauge.clear();
  for (const LengthRow& row : own.distances.rows()) {
    std::ranges::transform(row.of, own.gauge.emplace_back().of.begin(),
                           [](Length distance) { return distance / kGaugeParts; });
  }
}

bool WalkLoads::add_batch(const SourceBatch& batch, Count sweeps, double scale, Buffers& own) const {
  const Node nodes = network_.nodes();
  own.sums.resize((sweeps + 1) * nodes);
  own.all.resize(nodes);
  own.loads.resize(network_.target.size());
  own.later.assign(nodes, {});
  own.starts.assign(nodes, kFlowLanes);
  std::fill_n(own.sums.begin(), nodes, FlowRow{});
  for (size_t lane = 0; lane < batch.sources.size(); ++lane) {
    own.sums[batch.sources[lane]].of[lane] = 1;
    own.starts[batch.sources[lane]] = static_cast<std::uint8_t>(lane);
  }
  if (is_gauged_) set_gauge(batch, own);
  const auto weights = [&](const Weights& of) {
    return WalkWeights{of.factors.data(), of.halvings.data(), is_gauged_ ? own.gauge.data() : nullptr};
  };
  const auto sums = [&](Count sweep) {
    return WalkSums{&own.sums[sweep * nodes], &own.sums[(sweep + 1) * nodes]};
  };
  const auto nth = [&](Count sweep) {
    return Sweep{network_, sweep % 2 == 0, sweep == 0 ? *std::ranges::min_element(batch.sources) : 0};
  };
  for (Count sweep = 0; sweep < sweeps; ++sweep) {
    extend_walks(nth(sweep), weights(inward_), sweep % 2 == 1 ? own.starts.data() : nullptr, sums(sweep),
                 own.all.data());
  }
  const auto is_heavy = [](const FlowRow& row) { return !(*std::ranges::max_element(row.of) < kHeaviest); };
  if (is_gauged_ && std::ranges::any_of(own.all, is_heavy)) return false;
  bool is_in_range = true;
  network_.each_flow(batch, [&](size_t lane, Node to, double amount) {
    const double walks = own.all[to].of[lane];
    is_in_range &= walks > kLightest;
    own.later[to].of[lane] = amount * scale / walks;
  });
  if (!is_in_range) return false;
  for (Count sweep = sweeps - 1; sweep >= 0; --sweep) {
    pull_traffic(nth(sweep), weights(outward_), sums(sweep),
                 {own.later.data(), own.all.data(), sweep == sweeps - 1},
                 &own.loads[sweep % 2 * (own.loads.size() / 2)]);
  }
  return true;
}

std::optional<OrbitValues> WalkLoads::run(const OrbitValues& lengths, Count sweeps) {
  set_weights(lengths);
  work_ += work_of(sweeps);
  // Loads are summed as whole numbers, so that the order of the threads cannot matter. A walk takes a bundle
  // at most once in a sweep.
  const double scale =
      std::ldexp(1.0, std::min(61 - std::ilogb(network_.total_demand * static_cast<double>(sweeps)),
                               50 - std::ilogb(network_.batch_demand)));
  for (Buffers& own : pool_) std::ranges::fill(own.loads, 0);
  std::atomic<bool> is_in_range = true;
  run_batches(network_, limits_, bytes_per_thread(network_, sweeps), pool_, [&](Buffers& own, size_t batch) {
    if (is_in_range && !add_batch(network_.batches[batch], sweeps, scale, own)) is_in_range = false;
  });
  if (!is_in_range) return std::exchange(is_gauged_, true) ? std::nullopt : run(lengths, sweeps);

  OrbitValues loads(network_.orbits());
  size_t place = 0;
  const auto collect = [&](Count begin, Count end) {
    for (Count bundle = begin; bundle < end; ++bundle, ++place) {
      Count sum = sweeps * std::ssize(network_.batches);  // for what was rounded down
      for (const Buffers& own : pool_) sum += own.loads.empty() ? 0 : own.loads[place];
      loads[network_.orbit[bundle]] += static_cast<double>(sum) / scale;
    }
  };
  for (Node node = network_.nodes(); node-- > 0;) collect(network_.middle[node], network_.first[node + 1]);
  for (Node node = 0; node < network_.nodes(); ++node) collect(network_.first[node], network_.middle[node]);
  return loads;
}

}  // namespace topofront
