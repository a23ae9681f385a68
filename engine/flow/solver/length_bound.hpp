// What lengths on the links prove. Each unit of traffic uses at least its distance, so the congestion of any
// routing is at least the sum of traffic times distance, over the sum of capacity times length.
#pragma once

#include "engine/flow/solver/batch_runner.hpp"
#include "engine/flow/solver/sweep_lanes.hpp"

namespace topofront {

/// In the same proportions, with the largest at kLongestArc. What is negative counts as 0.
std::vector<Length> whole_lengths(const OrbitValues& lengths);

/// The shortest distances from one batch of senders at a time, by sweeps until none falls.
class BatchDistances {
 public:
  /// From the length of each orbit, that of each bundle's reverse, which is what sweep() takes.
  static std::vector<Length> inward(const FlowNetwork& network, std::span<const Length> lengths);

  void start(const FlowNetwork& network, const SourceBatch& batch);
  /// Goes on until so many sweeps are done in all. True if the distances are then the shortest.
  bool sweep(const FlowNetwork& network, std::span<const Length> inward, Count most_sweeps);

  [[nodiscard]] std::span<const LengthRow> rows() const { return rows_; }
  [[nodiscard]] Count sweeps() const { return sweeps_; }

 private:
  std::vector<LengthRow> rows_;
  Node lowest_ = 0;  // of the senders
  Count sweeps_ = 0;
  bool is_final_ = false;
};

struct LengthBound {
  double congestion = 0;     ///< 0 if the sweeps did not suffice
  double within_sweeps = 0;  ///< the same for routings whose walks take only the sweeps that were named
  Count sweeps = 0;          ///< the most that lowered some distance
  Count work = 0;
};

/// `lengths` has one for each orbit. The result is the same on any number of threads.
LengthBound length_bound(const FlowNetwork& network, std::span<const Length> lengths, Count named_sweeps,
                         Count most_work, const FlowLimits& limits);

}  // namespace topofront
