// The facet of a wiring's throughput under hostile traffic: what is proved for all traffic that respects the
// endpoints' rates, and what the hardest permutation that was found allows.
#pragma once

#include <array>
#include <memory>

#include "engine/analysis/flow_stages.hpp"
#include "engine/base/value.hpp"
#include "engine/flow/hostile/hardest_traffic.hpp"

namespace topofront {

/// All values are empty for a network with one host.
class WorstCase : public Facet {
 public:
  static constexpr Method kMethod{"hardest traffic", 3};
  static constexpr Method kHubMethod{"hub routing", 2};

  explicit WorstCase(Analysis& analysis) : analysis_(analysis) {}

  /// By Valiant's routing, through a random endpoint or through the top of a tree.
  Value guaranteed(Count p);
  /// At least that, from what is known so far.
  Rational guarantee_ceiling(Count p);
  /// Tightens that. False if the value needs no more work.
  bool sketch_guarantee(Count p);

  /// The part of it that a tree's formula gives; 0 if there is none.
  Rational tree_formula(Count p);

  /// No routing carries more of some permutation.
  Value hardest(Count p);
  /// No more than the true worst case: guaranteed(), or what the formulas prove if they give hardest().
  Value hardest_proof(Count p);
  Rational hardest_ceiling(Count p);
  bool sketch_hardest(Count p);
  /// Whether hardest() needs no more work for any p.
  bool is_known();

  struct Traffic {
    std::string name;
    std::vector<Count> targets;  ///< of each endpoint, as they are numbered host by host
  };

  /// The hardest permutation found. It is sought even where formulas give hardest(). Throws InputError if
  /// there is none.
  Traffic hardest_traffic(Count p);

  void shed() noexcept override;

 private:
  /// For hosts that weigh alike, or by their endpoints.
  struct Weighting {
    std::optional<std::optional<Rational>> tree_congestion;
    bool hubs_are_cut_short = false;
    std::unique_ptr<FlowStages> stages;
    std::unique_ptr<HardestTraffic> search;
    Count steps = 0;  // that it has done
    bool is_over = false;
  };

  Weighting& weighting(Count p);
  /// Of a permutation, or of any traffic, that has this congestion.
  [[nodiscard]] Rational rate_at(const Rational& congestion, Count p) const;
  const std::optional<Rational>& tree_congestion(Count p);
  Rational tree_rate(Count p);
  Rational two_hop_rate(Count p);
  void count_cuts(Count p);
  bool formulas_settle_it(Count p);
  HostileProblem hostile_problem(Count p);
  FlowResult search(Count p, Count steps);

  Analysis& analysis_;
  std::array<Weighting, 2> weightings_;
};

}  // namespace topofront
