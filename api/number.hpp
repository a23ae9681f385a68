// Numbers that a caller gives.
#pragma once

#include <compare>
#include <concepts>
#include <utility>

#include "engine/plugin/rational.hpp"

namespace topofront::api {

/// An exact number that can be written as a literal: 0.45 is 45/100.
class Number {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  Number(std::integral auto whole) : exact_(Wide{whole}) {}
  /// The shortest decimal that rounds to it. Throws InputError unless it is finite.
  Number(double decimal);
  Number(Rational exact) : exact_(std::move(exact)) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const Rational& exact() const { return exact_; }

 private:
  Rational exact_;
};

}  // namespace topofront::api

namespace topofront {

/// A result compares with a decimal as a constraint does: exactly, with 0.45 as 45/100.
std::strong_ordering operator<=>(const Rational& exact, std::floating_point auto decimal) {
  return exact <=> api::Number(static_cast<double>(decimal)).exact();
}

bool operator==(const Rational& exact, std::floating_point auto decimal) {
  return std::is_eq(exact <=> decimal);
}

}  // namespace topofront
