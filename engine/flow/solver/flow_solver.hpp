// Finds a maximum concurrent flow to within 1%, with a proof on each side.
//
// It starts from the even split over shortest paths, and stops there if the hops, or the busiest links, prove
// that nothing is better. Otherwise each round spreads all traffic over walks, with shares that fall
// exponentially with their lengths (walk_loads.hpp), and lengthens the busy links (length_ascent.hpp). The
// routing is the best blend of the rounds. The proof is the best that their lengths gave (length_bound.hpp).
// Walks get more sweeps whenever the lengths show that those they have cannot close the gap.
//
// No table of pairs is kept, so memory is linear in the links. Only IEEE's basic operations are used, in a
// fixed order, so the result is the same on any number of threads and for any vector width. flow_check.hpp
// holds the proofs against plain code.
#pragma once

#include "engine/flow/solver/length_ascent.hpp"
#include "engine/flow/solver/walk_loads.hpp"

namespace topofront {

class FlowSolver {
 public:
  /// `even_split` has each arc's load under that routing, if the caller knows it.
  FlowSolver(FlowProblem problem, FlowLimits limits, std::span<const double> even_split = {});
  FlowSolver(const FlowSolver&) = delete;
  FlowSolver& operator=(const FlowSolver&) = delete;

  /// Tries these lengths of the arcs as a proof, and returns the congestion that they prove.
  double try_lengths(std::span<const Count> lengths);
  /// The caller has its own proof of this congestion. It counts in bounds(), but not in certificate().
  void take_as_proved(double congestion);

  /// Does one round. False, and nothing is done, if the bounds are close or the limits are reached.
  bool step();
  void solve();

  [[nodiscard]] CongestionBounds bounds() const;
  /// At the least congestion, after a dozen rounds or so. It is usually a few percent high, and serves to
  /// rank problems.
  [[nodiscard]] const std::optional<double>& guess() const { return ascent_.first_level(); }
  [[nodiscard]] const FlowProblem& problem() const { return problem_; }
  [[nodiscard]] Count rounds() const { return rounds_; }
  [[nodiscard]] Count work() const { return work_ + walks_.work(); }
  /// Of each arc, under the best routing so far.
  [[nodiscard]] std::vector<double> loads() const;
  /// It has no routings unless the limits ask for them.
  [[nodiscard]] FlowCertificate certificate() const;

 private:
  void start(std::span<const double> even_split);
  void try_single_hosts();
  LengthBound try_proof(const OrbitValues& lengths);
  void blend_in(const OrbitValues& loads, const OrbitValues& halvings);
  void seek_proof(double level);

  FlowProblem problem_;
  FlowLimits limits_;
  FlowNetwork network_;
  WalkLoads walks_;
  LengthAscent ascent_;

  OrbitValues congestion_;             // under the best routing so far
  std::vector<WalkRouting> routings_;  // that it blends
  double found_ = 0;
  std::vector<Length> proof_;
  double proved_ = 0;
  double given_ = 0;

  Count sweeps_ = 0;
  Count rounds_ = 0;
  Count proofs_ = 0;
  Count work_ = 0;
  double earlier_gap_ = 1;
};

}  // namespace topofront
