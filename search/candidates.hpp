// Lists a scenario's candidates, in a fixed order and without keeping them.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "search/scenario.hpp"

namespace topofront {

/// A shape as its family offered it. It stands for one candidate per value of p.
struct Offer {
  size_t selection;  ///< its place in Scenario::selections
  Shape shape;
  Interval p;
};

class Candidates {
 public:
  /// Walks the space once, and throws InputError if it is unbounded or has more than `limit` candidates.
  Candidates(const Scenario& scenario, const Settings& settings, Count limit = kMaxCandidates);

  [[nodiscard]] Count shapes() const { return shapes_; }
  /// How the families narrowed their searches.
  [[nodiscard]] const std::set<std::string>& notes() const { return notes_; }

  /// Visits the shapes whose place in the order `wanted` accepts.
  void each_shape(const std::function<bool(Count place)>& wanted,
                  const std::function<void(Count place, Offer)>& visit) const;
  void each_p(const Offer& offer, Analysis& analysis, const std::function<void(Count p)>& visit) const;

  /// The number of candidates of each selection.
  [[nodiscard]] std::vector<Count> count() const;

 private:
  std::set<std::string> walk(size_t selection, const Space::Sink& sink) const;
  Interval p_window(const Offer& offer, Analysis& analysis) const;
  void require_within_limit(Count candidates) const;

  const Scenario& scenario_;
  const Settings& settings_;
  Envelope envelope_;
  Count limit_;
  Parameter p_ = endpoints_parameter();
  Count shapes_ = 0;
  std::set<std::string> notes_;
};

}  // namespace topofront
