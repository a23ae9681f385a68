// The value of one metric for one design.
#pragma once

#include <compare>
#include <optional>
#include <string>

#include "engine/plugin/rational.hpp"

namespace topofront {

struct Value {
  std::optional<Rational> number;  ///< empty where the metric does not apply
  bool estimated = false;          ///< sampled or heuristic rather than exact
  /// The value is number * 10^shift. Zero but for Moore ratios below 10^-300, whose denominators
  /// run to millions of digits; those keep their leading 40.
  Count shift = 0;

  [[nodiscard]] std::string str(int digits = 12) const { return number ? number->str(digits, shift) : ""; }
};

/// Orders two values that are not empty.
inline std::strong_ordering compare(const Value& a, const Value& b) {
  if (a.shift == b.shift || *a.number <= 0 || *b.number <= 0) return *a.number <=> *b.number;
  const Count gap = a.shift - b.shift;
  if (gap > 1000 || gap < -1000) return gap <=> 0;
  return *a.number * Rational(10).pow(gap) <=> *b.number;
}

}  // namespace topofront
