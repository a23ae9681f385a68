// Binomial coefficients and falling powers.
#pragma once

#include <algorithm>

#include "engine/plugin/rational.hpp"

namespace topofront {

/// The ways to choose k of n, or kUnbounded. 0 unless 0 <= k <= n.
constexpr Count binomial_capped(Count n, Count k) {
  if (k < 0 || k > n) return 0;
  k = std::min(k, n - k);
  Wide ways = 1;
  for (Count i = 1; i <= k && ways < kUnbounded; ++i) ways = ways * (n - k + i) / i;
  return static_cast<Count>(std::min<Wide>(ways, kUnbounded));
}

/// The same at any size, in min(k, n - k) steps.
inline Rational binomial(Count n, Count k) {
  if (const Count small = binomial_capped(n, k); small < kUnbounded) return small;
  k = std::min(k, n - k);
  Rational ways = 1;
  for (Count i = 1; i <= k; ++i) ways = ways * Rational(n - k + i, i);
  return ways;
}

/// n (n - 1) ... (n - k + 1), or kUnbounded, for k <= n.
constexpr Count falling_capped(Count n, Count k) {
  Count product = 1;
  for (Count i = 0; i < k && product < kUnbounded; ++i) product = mul_capped(product, n - i);
  return product;
}

}  // namespace topofront
