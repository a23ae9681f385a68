// Looks for the permutation that a network carries worst, even under the best routing for it.
//
// Each candidate first gets the bound that its own lengths and the hops give. Each is then solved as far as
// the solver's first guess, or until a routing shows that it is no harder than another, and the favourite is
// solved to within 1%. The hardest is hardened: the lengths that prove its bound are matched again, which can
// only raise what they prove, and the result is one more candidate. The work comes in small steps, each with
// a proved bound, so that a search can stop early.
#pragma once

#include <deque>
#include <memory>

#include "engine/flow/hostile/permutation.hpp"
#include "engine/flow/solver/flow_solver.hpp"

namespace topofront {

/// Lengths of the arcs under which the longest matching may be hard. They are made only when their turn
/// comes, and may be empty.
struct MatchingHint {
  std::string name;
  std::function<std::vector<Count>()> lengths;
};

struct HostileProblem {
  FlowProblem network;  ///< its demand's weights are the endpoints of each host
  std::vector<NamedPermutation> shifts = {};
  std::vector<MatchingHint> hints = {};  ///< beside the hops
  /// A congestion that no permutation passes, or infinity. It is asked for once, after the first candidates.
  std::function<double()> most_congestion = {};
};

/// Lengths under which a longest matching sends all that it can between two sides, and then as far as it can.
std::vector<Count> lengths_across(const Graph& graph, const std::function<Count(Node)>& side);

class HardestTraffic {
 public:
  /// The limit on work is for all of it.
  HardestTraffic(HostileProblem problem, FlowLimits limits);

  /// False, and nothing is done, once the search is over.
  bool step();

  /// Of the hardest permutation so far, under any routing.
  [[nodiscard]] Rational least_congestion() const { return least_; }
  /// It has no flows if the work did not suffice for any.
  [[nodiscard]] const NamedPermutation& permutation() const { return hardest_.traffic; }
  /// Whether the limit on work left something undone.
  [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

 private:
  struct Trial {
    NamedPermutation traffic;
    std::vector<Count> lengths = {};  // that prove its bound
    CongestionBounds bounds = {};
    bool is_solved = false;  // as far as it can be
    bool is_telling = true;
  };

  struct Attempt {
    Trial trial;
    std::unique_ptr<FlowSolver> solver;  // null if there is no attempt
    bool goes_to_end = false;
  };

  [[nodiscard]] FlowLimits limits_left() const;
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] bool may_be_harder(const CongestionBounds& bounds) const;
  Trial matched(std::string name, std::vector<Count> lengths);
  std::unique_ptr<FlowSolver> solver_for(Trial& trial);
  void crown(Trial trial);
  void weigh(Trial trial);
  bool take_next_trial();
  void solve_further();
  bool harden();

  HostileProblem problem_;
  FlowLimits limits_;
  std::deque<std::function<Trial()>> unweighed_;
  std::vector<Trial> unsolved_;
  Attempt in_hand_;
  Attempt favourite_;
  double highest_guess_ = 0;
  Trial hardest_;
  Rational least_ = 0;
  std::optional<double> most_congestion_;
  double hardened_from_ = 0;
  Count hardenings_ = 0;
  Count work_ = 0;
  bool is_cut_short_ = false;
};

}  // namespace topofront
