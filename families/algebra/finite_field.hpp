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

/// Empty if `q` is a prime power; else a message that offers the nearest ones from `least` up.
std::string field_objection(const char* name, Count q, Count least);

class FiniteField {
 public:
  /// `order` must be a prime power. Takes memory in proportion to it.
  explicit FiniteField(Count order);

  [[nodiscard]] Count order() const { return order_; }
  /// 1, xi, ..., xi^(m-1): sums of these give every element.
  [[nodiscard]] std::vector<Count> basis() const;
  /// xi^exponent.
  [[nodiscard]] Count power(Count exponent) const { return powers_[modulo(exponent, order_ - 1)]; }
  /// Of an element other than 0.
  [[nodiscard]] Count log(Count a) const { return logs_[a]; }

  [[nodiscard]] Count add(Count a, Count b) const { return add_multiple(a, b, 1); }
  [[nodiscard]] Count subtract(Count a, Count b) const { return add_multiple(a, b, prime_ - 1); }
  [[nodiscard]] Count multiply(Count a, Count b) const {
    return a == 0 || b == 0 ? 0 : power(log(a) + log(b));
  }
  [[nodiscard]] Count divide(Count a, Count b) const { return a == 0 ? 0 : power(log(a) - log(b)); }

 private:
  /// a + times * b, for `times` in the prime field.
  [[nodiscard]] Count add_multiple(Count a, Count b, Count times) const;
  bool try_generator(Count candidate);

  Count order_;
  Count prime_;
  std::vector<Count> powers_;
  std::vector<Count> logs_;
};

}  // namespace topofront
