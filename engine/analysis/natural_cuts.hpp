// The facet of what a wiring's own cuts prove of every routing: all traffic between two sides must fit in the
// links between them. The cuts come from the family's formulas or, if it has none, by counting the links that
// leave each of its natural cuts and groups.
#pragma once

#include <array>
#include <optional>

#include "engine/analysis/analysis.hpp"
#include "engine/flow/flow_formulas.hpp"

namespace topofront {

/// The least congestion, where each host has weight 1 or else that of its endpoints.
struct ProvedCongestion {
  Rational uniform;  ///< when each two hosts exchange the product of their weights
  Rational hostile;  ///< when each sends and receives its weight, in the worst way

  void add_cut(Wide side, Wide total, const Rational& capacity);
};

/// The wiring must have two hosts or more.
class NaturalCuts : public Facet {
 public:
  static constexpr Method kMethod{"natural cuts", 1};

  explicit NaturalCuts(Analysis& analysis);

  /// For hosts of equal weight.
  [[nodiscard]] const FlowFormulas& formulas() const { return formulas_; }
  [[nodiscard]] const ProvedCongestion& by_formula() const { return by_formula_; }

  /// Whether all() takes more than formulas.
  [[nodiscard]] bool needs_count(bool by_endpoints) const;
  /// No more than all(), and at once.
  [[nodiscard]] const ProvedCongestion& known(bool by_endpoints) const {
    return known_[by_endpoints ? 1 : 0];
  }
  const ProvedCongestion& all(bool by_endpoints);

 private:
  ProvedCongestion count(bool by_endpoints);

  Analysis& analysis_;
  FlowFormulas formulas_;
  ProvedCongestion by_formula_;
  std::array<ProvedCongestion, 2> known_;
  std::array<bool, 2> is_counted_{};
};

}  // namespace topofront
