#include "engine/plugin/rational.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

template <typename Int>
bool fits_count(const Int& value) {
  return value < kUnbounded && value > -kUnbounded;
}

/// The first `digits` digits of a positive fraction, and the power of ten of the first.
struct Digits {
  Count value;
  Count exponent;
};

template <typename Int>
Digits leading_digits(Int numerator, Int denominator, int digits) {
  const Count limit = pow_capped(10, digits);
  Count exponent = digits - 1;
  for (; numerator >= denominator * limit; ++exponent) denominator *= 10;
  for (const Int least = denominator * (limit / 10); numerator < least; --exponent) numerator *= 10;
  auto value = static_cast<Count>(numerator / denominator);
  const Int twice_rest = numerator % denominator * 2;
  if (twice_rest > denominator || (twice_rest == denominator && value % 2 == 1)) ++value;
  return value == limit ? Digits{limit / 10, exponent + 1} : Digits{value, exponent};
}

std::string lay_out(Count value, Count exponent, int digits) {
  std::string text = std::to_string(value);
  text.erase(text.find_last_not_of('0') + 1);
  if (exponent < -4 || exponent >= digits) {
    if (text.size() > 1) text.insert(1, 1, '.');
    return fmt::format("{}e{:+03}", text, exponent);
  }
  if (exponent < 0) return fmt::format("0.{}{}", std::string(-exponent - 1, '0'), text);
  if (std::ssize(text) > exponent + 1) return text.insert(exponent + 1, 1, '.');
  return text.append(exponent + 1 - text.size(), '0');
}

/// Divides without overflow, however long the two numbers are.
double approximate(const BigInt& numerator, const BigInt& denominator) {
  if (numerator == 0) return 0;
  const int shift = 62 - static_cast<int>(msb(abs(numerator))) + static_cast<int>(msb(denominator));
  const BigInt quotient =
      shift >= 0 ? (abs(numerator) << shift) / denominator : abs(numerator) / (denominator << -shift);
  return std::ldexp(static_cast<double>(static_cast<std::uint64_t>(quotient)), -shift) * numerator.sign();
}

}  // namespace

struct Rational::Big {
  BigInt numerator;
  BigInt denominator;
  double approximation = 0;  // settles most comparisons without a multiplication
};

Rational::Rational(Wide numerator, Wide denominator) {
  if (denominator == 0) throw std::domain_error("division by zero");
  if (denominator > 0 && fits_count(numerator) && fits_count(denominator)) {
    numerator_ = static_cast<Count>(numerator);
    denominator_ = static_cast<Count>(denominator);
  } else {
    *this = Rational(Big{BigInt(numerator), BigInt(denominator)});
  }
}

Rational::Rational(Big big) {
  if (big.denominator == 0) throw std::domain_error("division by zero");
  // One step of Euclid first: Boost's gcd is slow on numbers of very different length.
  const BigInt smaller = std::min(abs(big.numerator), abs(big.denominator));
  const BigInt larger = std::max(abs(big.numerator), abs(big.denominator));
  const BigInt divisor = (smaller == 0 ? larger : gcd(smaller, larger % smaller)) * big.denominator.sign();
  big.numerator /= divisor;
  big.denominator /= divisor;
  if (fits_count(big.numerator) && fits_count(big.denominator)) {
    numerator_ = static_cast<Count>(big.numerator);
    denominator_ = static_cast<Count>(big.denominator);
  } else {
    big.approximation = approximate(big.numerator, big.denominator);
    big_ = std::make_shared<const Big>(std::move(big));
  }
}

Rational::Big Rational::widened() const { return big_ ? *big_ : Big{numerator_, denominator_}; }

std::optional<Rational> Rational::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  int exponent = 0;
  if (const size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view tail = text.substr(mark + 1);
    if (tail.starts_with('+') && !tail.starts_with("+-")) tail.remove_prefix(1);
    const auto [end, error] = std::from_chars(tail.data(), tail.data() + tail.size(), exponent);
    if (error != std::errc() || end != tail.data() + tail.size() || exponent > 300 || exponent < -300)
      return {};
    text = text.substr(0, mark);
  }
  const size_t point = text.find('.');
  if (text.empty() || text == "." || text.size() > 100) return {};
  BigInt digits = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (i == point) continue;
    if (text[i] < '0' || text[i] > '9') return {};
    digits = digits * 10 + (text[i] - '0');
    if (point != std::string_view::npos && i > point) --exponent;
  }
  return Rational(Big{digits, negative ? -1 : 1}) * Rational(10).pow(exponent);
}

Rational Rational::from_decimal(double value) {
  const auto number = parse(fmt::format("{}", value));
  if (!number) throw std::domain_error(fmt::format("{} is out of range", value));
  return *number;
}

std::string Rational::fraction() const {
  if (big_) return fmt::format("{}/{}", big_->numerator.str(), big_->denominator.str());
  const Count divisor = std::gcd(numerator_, denominator_);
  return fmt::format("{}/{}", numerator_ / divisor, denominator_ / divisor);
}

Rational Rational::from_fraction(std::string_view text) {
  const auto whole = [](std::string_view digits) {
    if (digits.empty() || digits.size() > 5000 ||
        digits.find_first_not_of("0123456789") != std::string_view::npos)
      throw InputError("a stored number is damaged");
    BigInt value = 0;
    for (const char digit : digits) value = value * 10 + (digit - '0');
    return value;
  };
  if (text.starts_with('-') && !text.starts_with("--")) return -from_fraction(text.substr(1));
  const size_t slash = text.find('/');
  const BigInt denominator = whole(slash == std::string_view::npos ? "" : text.substr(slash + 1));
  if (denominator == 0) throw InputError("a stored number is damaged");
  return Rational(Big{whole(text.substr(0, slash)), denominator});
}

bool Rational::is_integer() const { return big_ ? big_->denominator == 1 : numerator_ % denominator_ == 0; }

Count Rational::floor() const {
  if (!big_) return numerator_ / denominator_ - (numerator_ % denominator_ < 0 ? 1 : 0);
  const BigInt whole = big_->numerator / big_->denominator - (big_->numerator < 0 && !is_integer() ? 1 : 0);
  return fits_count(whole) ? static_cast<Count>(whole) : (kUnbounded - 1) * whole.sign();
}

double Rational::to_double() const {
  return big_ ? big_->approximation : static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

Rational Rational::pow(Count exponent) const {
  if (exponent < 0) return Rational(1) / pow(-exponent);
  if (!big_ && numerator_ > 0) {
    const Count top = pow_capped(numerator_, exponent);
    const Count bottom = pow_capped(denominator_, exponent);
    if (top < kUnbounded && bottom < kUnbounded) return {top, bottom};
  }
  const Big base = widened();
  const auto times = static_cast<unsigned>(exponent);
  return Rational(Big{boost::multiprecision::pow(base.numerator, times),
                      boost::multiprecision::pow(base.denominator, times)});
}

std::string Rational::str(int digits, Count shift) const {
  if (is_integer() && (shift == 0 || *this == 0)) {
    return big_ ? big_->numerator.str() : std::to_string(numerator_ / denominator_);
  }
  if (*this < 0) return (-*this).str(digits, shift).insert(0, 1, '-');
  const Digits leading = big_ ? leading_digits(big_->numerator, big_->denominator, digits)
                              : leading_digits<Wide>(numerator_, denominator_, digits);
  return lay_out(leading.value, leading.exponent + shift, digits);
}

Rational operator+(const Rational& a, const Rational& b) {
  if (!a.big_ && !b.big_) {
    if (a.denominator_ == b.denominator_) return {Wide{a.numerator_} + b.numerator_, a.denominator_};
    return {Wide{a.numerator_} * b.denominator_ + Wide{b.numerator_} * a.denominator_,
            Wide{a.denominator_} * b.denominator_};
  }
  const Rational::Big x = a.widened();
  const Rational::Big y = b.widened();
  return Rational(Rational::Big{x.numerator * y.denominator + y.numerator * x.denominator,
                                x.denominator * y.denominator});
}

Rational operator*(const Rational& a, const Rational& b) {
  if (!a.big_ && !b.big_) return {Wide{a.numerator_} * b.numerator_, Wide{a.denominator_} * b.denominator_};
  const Rational::Big x = a.widened();
  const Rational::Big y = b.widened();
  return Rational(Rational::Big{x.numerator * y.numerator, x.denominator * y.denominator});
}

Rational operator/(const Rational& a, const Rational& b) {
  if (!a.big_ && !b.big_) return {Wide{a.numerator_} * b.denominator_, Wide{a.denominator_} * b.numerator_};
  const Rational::Big x = a.widened();
  const Rational::Big y = b.widened();
  return Rational(Rational::Big{x.numerator * y.denominator, x.denominator * y.numerator});
}

std::strong_ordering Rational::compare_big(const Rational& a, const Rational& b) {
  const double left = a.to_double();
  const double right = b.to_double();
  if (std::isnormal(left) && std::isnormal(right) && std::abs(left - right) > 1e-12 * std::abs(left)) {
    return left < right ? std::strong_ordering::less : std::strong_ordering::greater;
  }
  const Big x = a.widened();
  const Big y = b.widened();
  return (x.numerator * y.denominator).compare(y.numerator * x.denominator) <=> 0;
}

}  // namespace topofront
