// GF(q). For q = r^m an element is a polynomial in xi over the integers mod r, numbered by its
// coefficients as base-r digits, and xi^m is the lowest-numbered element that makes xi primitive.
// For prime q, xi is the smallest primitive root.
#pragma once

#include <string>
#include <vector>

#include "engine/plugin/integer.hpp"

namespace topofront {

/// The largest order that is tested for being a prime power. Designs over larger fields are past kMaxNodes.
inline constexpr Count kMaxFieldOrder = 2'000'000'000;

/// The prime r if q is a power of it, else 0. Takes q up to kMaxFieldOrder.
Count characteristic_of(Count q);

/// base^exponent mod m, for m up to kMaxFieldOrder.
Count power_modulo(Count base, Count exponent, Count m);

/// Empty if `q` is a prime power; else a message that offers the nearest ones from `least` up.
std::string field_objection(const char* name, Count q, Count least);

class FiniteField {
 public:
  /// `order` must be a prime power. Takes memory in proportion to it.
  explicit FiniteField(Count order);

  /// 1, xi, ..., xi^(m-1): sums of these give every element.
  [[nodiscard]] std::vector<Count> basis() const;
  /// xi^exponent.
  [[nodiscard]] Count power(Count exponent) const {
    // A sum or difference of two logarithms needs no division.
    const Count period = order_ - 1;
    const Count near = exponent + (exponent < 0 ? period : 0) - (exponent >= period ? period : 0);
    return powers_[near >= 0 && near < period ? near : modulo(near, period)];
  }
  /// Of an element other than 0.
  [[nodiscard]] Count log(Count a) const { return logs_[a]; }

  [[nodiscard]] Count add(Count a, Count b) const {
    if (order_ == prime_) return a + b < order_ ? a + b : a + b - order_;
    return a == 0 ? b : multiply(a, successor(divide(b, a)));
  }
  /// -1 is the highest element of the prime field.
  [[nodiscard]] Count subtract(Count a, Count b) const { return add(a, multiply(b, prime_ - 1)); }
  [[nodiscard]] Count multiply(Count a, Count b) const {
    return a == 0 || b == 0 ? 0 : power(log(a) + log(b));
  }
  [[nodiscard]] Count divide(Count a, Count b) const { return a == 0 ? 0 : power(log(a) - log(b)); }

 private:
  /// a + 1, which changes only the lowest digit.
  [[nodiscard]] Count successor(Count a) const { return (a + 1) % prime_ == 0 ? a + 1 - prime_ : a + 1; }
  /// a + times * b, for `times` in the prime field.
  [[nodiscard]] Count add_multiple(Count a, Count b, Count times) const;
  bool try_generator(Count candidate);

  Count order_;
  Count prime_;
  std::vector<Count> powers_;
  std::vector<Count> logs_;
};

}  // namespace topofront
