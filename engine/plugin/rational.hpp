// Exact fractions of any size. Nearly all of them fit two machine words and never allocate; the
// rest fall back on Boost.Multiprecision, which stays out of this header.
#pragma once

#include <compare>
#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "integer.hpp"

namespace topofront {

class Rational {
 public:
  Rational() = default;
  Rational(Wide integer) : Rational(integer, 1) {}  // NOLINT(google-explicit-constructor)
  template <std::floating_point Real>
  // NOLINTNEXTLINE(google-explicit-constructor)
  [[deprecated("this drops the fraction; use Rational::from_decimal")]] Rational(Real real)
      : Rational(static_cast<Wide>(real)) {}
  /// The denominator must not be zero.
  Rational(Wide numerator, Wide denominator);

  /// Reads "12", "-0.45" or "1.5e6" exactly. Up to 100 digits, and exponents up to 300.
  static std::optional<Rational> parse(std::string_view text);
  /// The shortest decimal that rounds to a finite `value`: 0.45 is 45/100.
  static Rational from_decimal(double value);

  /// "numerator/denominator" in lowest terms, and back. from_fraction() throws InputError for other text.
  [[nodiscard]] std::string fraction() const;
  static Rational from_fraction(std::string_view text);

  [[nodiscard]] bool is_integer() const;
  /// Rounds down or up, and caps the result at plus or minus (kUnbounded - 1).
  [[nodiscard]] Count floor() const;
  [[nodiscard]] Count ceil() const { return -(-*this).floor(); }
  [[nodiscard]] double to_double() const;
  [[nodiscard]] Rational pow(Count exponent) const;

  /// Writes this number times 10^shift: an integer in full, anything else as printf's %g would
  /// with `digits` (at most 18) significant digits, rounded once from the exact value.
  [[nodiscard]] std::string str(int digits = 12, Count shift = 0) const;

  friend Rational operator+(const Rational& a, const Rational& b);
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator/(const Rational& a, const Rational& b);
  friend Rational operator-(const Rational& a) { return a * Rational(-1); }
  friend Rational operator-(const Rational& a, const Rational& b) { return a + -b; }
  friend bool operator==(const Rational& a, const Rational& b) { return std::is_eq(a <=> b); }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (a.big_ || b.big_) return compare_big(a, b);
    return Wide{a.numerator_} * b.denominator_ <=> Wide{b.numerator_} * a.denominator_;
  }

 private:
  struct Big;
  explicit Rational(Big big);
  [[nodiscard]] Big widened() const;
  static std::strong_ordering compare_big(const Rational& a, const Rational& b);

  // Not kept in lowest terms: a gcd costs more than everything else that is done with them.
  Count numerator_ = 0;
  Count denominator_ = 1;
  std::shared_ptr<const Big> big_;
};

}  // namespace topofront
