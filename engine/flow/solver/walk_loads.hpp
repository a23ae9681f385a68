// The loads of a WalkRouting. Sweeps out from the senders sum the weights of the walks to each node. The same
// sweeps in reverse pull each receiver's traffic back along them.
#pragma once

#include <optional>

#include "engine/flow/solver/length_bound.hpp"

namespace topofront {

/// Holds the buffers, so that one object serves many rounds.
class WalkLoads {
 public:
  WalkLoads(const FlowNetwork& network, const FlowLimits& limits) : network_(network), limits_(limits) {}

  static Count bytes_per_thread(const FlowNetwork& network, Count sweeps);

  /// The traffic on each orbit, rounded up, if each of its bundles weighs its spread over 2^length. It is the
  /// same on any number of threads. Nothing if some pair has no walk of these sweeps that weighs enough to
  /// count.
  std::optional<OrbitValues> run(const OrbitValues& lengths, Count sweeps);
  [[nodiscard]] Count work_of(Count sweeps) const {
    return network_.sweep_work() * sweeps * (is_gauged_ ? 12 : 4);
  }
  /// Of all runs so far.
  [[nodiscard]] Count work() const { return work_; }

 private:
  /// Of the bundles, or of their reverses.
  struct Weights {
    std::vector<double> factors;
    std::vector<double> halvings;
  };

  struct Buffers {
    std::vector<FlowRow> sums;  // of the start and of each sweep
    std::vector<FlowRow> all;
    std::vector<FlowRow> later;
    std::vector<FlowRow> gauge;
    BatchDistances distances;
    std::vector<std::uint8_t> starts;
    std::vector<Count> loads;
  };

  void set_weights(const OrbitValues& lengths);
  void set_gauge(const SourceBatch& batch, Buffers& own) const;
  bool add_batch(const SourceBatch& batch, Count sweeps, double scale, Buffers& own) const;

  const FlowNetwork& network_;
  const FlowLimits& limits_;
  bool is_gauged_ = false;  // from when weights first leave the range of a double; it takes thrice the time
  Weights outward_;
  Weights inward_;
  std::vector<Length> gauge_lengths_;
  std::vector<Buffers> pool_;
  Count work_ = 0;
};

}  // namespace topofront
