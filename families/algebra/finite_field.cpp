#include "families/algebra/finite_field.hpp"

#include <fmt/format.h>

#include <cmath>

namespace topofront {
namespace {

/// Miller-Rabin, which with these bases makes no mistake below 3,215,031,751. For odd n above 7.
bool is_prime(Count n) {
  for (const Count base : {2, 3, 5, 7}) {
    Count odd = n - 1;
    while (odd % 2 == 0) odd /= 2;
    Count x = power_modulo(base, odd, n);
    if (x == 1) continue;
    for (; x != n - 1 && odd < n - 1; odd *= 2) x = x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}

}  // namespace

Count power_modulo(Count base, Count exponent, Count m) {
  Count power = 1;
  for (Count square = base % m; exponent > 0; exponent /= 2, square = square * square % m) {
    if (exponent % 2 == 1) power = power * square % m;
  }
  return power;
}

Count characteristic_of(Count q) {
  if (q < 2) return 0;
  for (const Count prime : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    if (q % prime != 0) continue;
    while (q % prime == 0) q /= prime;
    return q == 1 ? prime : 0;
  }
  if (is_prime(q)) return q;
  for (const int exponent : {2, 3, 5}) {  // 41^6 is past kMaxFieldOrder
    const Count root = std::llround(std::pow(static_cast<double>(q), 1.0 / exponent));
    if (pow_capped(root, exponent) == q) return characteristic_of(root);
  }
  return 0;
}

std::string field_objection(const char* name, Count q, Count least) {
  if (q > kMaxFieldOrder || characteristic_of(q) != 0) return "";
  if (q > 10'000) return fmt::format("{} = {} is not a prime power; use a prime, or a power of one", name, q);
  Count below = q;
  Count above = q;
  while (below >= least && characteristic_of(below) == 0) --below;
  while (characteristic_of(above) == 0) ++above;
  return fmt::format("{} = {} is not a prime power; use {}{}", name, q,
                     below >= least ? fmt::format("{} or ", below) : "", above);
}

FiniteField::FiniteField(Count order) : order_(order), prime_(characteristic_of(order)), logs_(order) {
  Count candidate = 1;
  while (!try_generator(candidate)) ++candidate;
  for (Count exponent = 0; exponent < order_ - 1; ++exponent) logs_[powers_[exponent]] = exponent;
}

// Multiplying by xi shifts the digits up, and the one that falls off comes back as that many times
// xi^m, which is the candidate. For m = 1 the candidate is xi itself.
bool FiniteField::try_generator(Count candidate) {
  const Count top = order_ / prime_;
  powers_.clear();
  Count element = 1;
  do {
    powers_.push_back(element);
    element = add_multiple(element % top * prime_, candidate, element / top);
  } while (element != 1 && std::ssize(powers_) < order_);
  return std::ssize(powers_) == order_ - 1;
}

std::vector<Count> FiniteField::basis() const {
  std::vector<Count> elements;
  for (Count element = 1; element < order_; element *= prime_) elements.push_back(element);
  return elements;
}

Count FiniteField::add_multiple(Count a, Count b, Count times) const {
  if (order_ == prime_) return (a + times * b) % prime_;
  Count sum = 0;
  for (Count place = 1; place < order_; place *= prime_, a /= prime_, b /= prime_)
    sum += (a + times * b) % prime_ * place;
  return sum;
}

}  // namespace topofront
