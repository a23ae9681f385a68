// The value of one metric for one design.
#pragma once

#include <optional>
#include <string>

#include "api/number.hpp"

namespace topofront::api {

/// An exact number, or an estimate with whatever bounds are proved.
struct Value {
  std::optional<Rational> number;  ///< empty where the metric does not apply
  bool estimated = false;
  /// The true figure lies between these; a missing end is open. Both equal the number if that is exact.
  std::optional<Rational> least = {};
  std::optional<Rational> most = {};
  /// All three are to be taken times 10^shift. It is 0 but for Moore ratios below 10^-300, whose denominators
  /// run to millions of digits; those keep their leading 40.
  Count shift = 0;

  /// As a report writes it.
  [[nodiscard]] std::string str() const { return number ? number->str(12, shift) : ""; }
};

}  // namespace topofront::api
