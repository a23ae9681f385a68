// Counting without overflow. Sizes are computed with capped arithmetic until they are known to be
// at most kMaxNodes; from then on any product of two of them fits a Wide.
#pragma once

#include <cstdint>
#include <limits>

namespace topofront {

using Count = std::int64_t;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

/// Stands for "no limit", and for any result too large to hold.
inline constexpr Count kUnbounded = std::numeric_limits<Count>::max();
/// The largest design, and the largest value of any parameter.
inline constexpr Count kMaxNodes = 1'000'000'000'000'000'000;

/// The sum of two non-negative counts, or kUnbounded.
constexpr Count add_capped(Count a, Count b) { return a > kUnbounded - b ? kUnbounded : a + b; }

/// The product of non-negative counts, or kUnbounded.
template <typename... Rest>
constexpr Count mul_capped(Count a, Count b, Rest... rest) {
  Count product = 0;
  if (__builtin_mul_overflow(a, b, &product)) product = kUnbounded;
  if constexpr (sizeof...(rest) == 0) {
    return product;
  } else {
    return mul_capped(product, rest...);
  }
}

/// base^exponent for a positive base, or kUnbounded.
constexpr Count pow_capped(Count base, Count exponent) {
  Count power = 1;
  for (; exponent > 0 && base > 1 && power < kUnbounded; --exponent) power = mul_capped(power, base);
  return power;
}

/// a/b rounded up, for a >= 0 and b > 0.
constexpr Count ceil_div(Count a, Count b) { return a / b + (a % b == 0 ? 0 : 1); }

/// a mod m in [0, m), for negative a too.
constexpr Count modulo(Count a, Count m) {
  const Count rest = a % m;
  return rest < 0 ? rest + m : rest;
}

}  // namespace topofront
