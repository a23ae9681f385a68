// The value of one metric for one design: an exact number, or an estimate with its proved bounds.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>

#include "engine/plugin/rational.hpp"

namespace topofront {

/// Limits on a number. A missing end is open.
struct Bounds {
  std::optional<Rational> least;
  std::optional<Rational> most;
  bool is_empty = false;  ///< there surely is no number
};

struct Value {
  std::optional<Rational> number;  ///< empty where the metric does not apply
  bool estimated = false;          ///< sampled or heuristic rather than exact
  /// The value is number * 10^shift. Zero but for Moore ratios below 10^-300, whose denominators
  /// run to millions of digits; those keep their leading 40.
  Count shift = 0;
  /// What is proved of the true figure that an estimate stands for. Null if nothing is, as for most values.
  std::shared_ptr<const Bounds> proved = {};
  bool is_cut_short = false;  ///< a limit on work left it less tight than its metric promises

  static Value estimate(const Rational& number, const Bounds& proved) {
    return {number, true, 0, std::make_shared<const Bounds>(proved)};
  }
  [[nodiscard]] Bounds bounds() const { return proved ? *proved : Bounds{}; }

  [[nodiscard]] std::string str(int digits = 12) const { return number ? number->str(digits, shift) : ""; }
};

/// Orders two values that are not empty, or two of anything else that has their `number` and `shift`.
template <typename Scaled>
std::strong_ordering compare(const Scaled& a, const Scaled& b) {
  if (a.shift == b.shift || *a.number <= 0 || *b.number <= 0) return *a.number <=> *b.number;
  const Count gap = a.shift - b.shift;
  if (gap > 1000 || gap < -1000) return gap <=> 0;
  return *a.number * Rational(10).pow(gap) <=> *b.number;
}

}  // namespace topofront
