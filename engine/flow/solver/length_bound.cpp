#include "engine/flow/solver/length_bound.hpp"

#include <numeric>

namespace topofront {

std::vector<Length> whole_lengths(const OrbitValues& lengths) {
  const double longest = *std::ranges::max_element(lengths);
  std::vector<Length> whole;
  whole.reserve(lengths.size());
  for (const double length : lengths)
    whole.push_back(length > 0 ? static_cast<Length>(length / longest * kLongestArc + 0.25) : 0);
  return whole;
}

std::vector<Length> BatchDistances::inward(const FlowNetwork& network, std::span<const Length> lengths) {
  std::vector<Length> inward;
  inward.reserve(network.reverse_orbit.size());
  for (const Node orbit : network.reverse_orbit) inward.push_back(lengths[orbit]);
  return inward;
}

void BatchDistances::start(const FlowNetwork& network, const SourceBatch& batch) {
  LengthRow far{};
  far.of.fill(kFarthest);
  rows_.assign(network.nodes(), far);
  for (size_t lane = 0; lane < batch.sources.size(); ++lane) rows_[batch.sources[lane]].of[lane] = 0;
  lowest_ = *std::ranges::min_element(batch.sources);
  sweeps_ = 0;
  is_final_ = false;
}

bool BatchDistances::sweep(const FlowNetwork& network, std::span<const Length> inward, Count most_sweeps) {
  for (; !is_final_ && sweeps_ < most_sweeps; ++sweeps_)
    is_final_ = !shorten_distances({network, sweeps_ % 2 == 0, sweeps_ == 0 ? lowest_ : 0}, inward.data(),
                                   rows_.data()) &&
                sweeps_ > 0;
  return is_final_;
}

LengthBound length_bound(const FlowNetwork& network, std::span<const Length> lengths, Count named_sweeps,
                         Count most_work, const FlowLimits& limits) {
  const std::vector<Length> inward = BatchDistances::inward(network, lengths);
  const Count most_sweeps = std::max<Count>(most_work, 0) / network.sweep_work();
  std::vector<LengthBound> parts(network.batches.size());
  std::atomic<bool> is_unfinished = false;
  const auto search = [&](BatchDistances& distances, size_t batch) {
    if (is_unfinished) return;
    const auto travelled = [&] {
      std::array<double, kFlowLanes> sums{};
      network.each_flow(network.batches[batch],
                        [&, rows = distances.rows()](size_t lane, Node to, double amount) {
                          sums[lane] += amount * rows[to].of[lane];
                        });
      return std::accumulate(sums.begin(), sums.end(), 0.0);
    };
    distances.start(network, network.batches[batch]);
    const bool is_final = distances.sweep(network, inward, std::min(named_sweeps, most_sweeps));
    const double within = travelled();
    if (!distances.sweep(network, inward, most_sweeps)) is_unfinished = true;
    parts[batch] = {is_final ? within : travelled(), within, distances.sweeps()};
  };
  std::vector<BatchDistances> pool;
  run_batches(network, limits, network.nodes() * Count{sizeof(LengthRow)}, pool, search);
  if (is_unfinished) return {.sweeps = most_sweeps, .work = most_sweeps * network.sweep_work()};

  double offered = 0;
  for (size_t i = 0; i < lengths.size(); ++i) offered += network.capacity[i] * lengths[i];
  LengthBound bound;
  for (const LengthBound& part : parts) {
    bound.congestion += offered > 0 ? part.congestion / offered : 0;
    bound.within_sweeps += offered > 0 ? part.within_sweeps / offered : 0;
    bound.sweeps = std::max(bound.sweeps, part.sweeps - 1);
    bound.work += part.sweeps * network.sweep_work() / std::ssize(parts);
  }
  return bound;
}

}  // namespace topofront
