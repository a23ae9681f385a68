#include "families/algebra/pair_polynomial.hpp"

#include <fmt/format.h>

#include "engine/base/text.hpp"
#include "engine/plugin/error.hpp"

namespace topofront {
namespace {

constexpr Count kMaxHistogramRows = 200'000'000;

Wide coefficient(const Histogram& pairs, Count power) {
  return power >= 0 && power < std::ssize(pairs) ? pairs[power] : 0;
}

}  // namespace

void reserve_polynomial(Count degree, const Reserve& reserve) {
  if (degree > kMaxHistogramRows) {
    throw InputError(fmt::format(
        "the histogram is past the limit of {} rows; eval gives the diameter and mean path without it",
        with_commas(kMaxHistogramRows)));
  }
  reserve(3 * (degree + 1) * static_cast<Count>(sizeof(Wide)));
}

Histogram times_path(const Histogram& pairs, Count side) {
  // A(z) = side + 2 sum (side - j) z^j. `window` sums the side - 1 coefficients before d, and
  // `ramp` sums them with the weights side - j.
  Histogram product(pairs.size() + side - 1);
  Wide window = 0;
  Wide ramp = 0;
  for (Count d = 0; d < std::ssize(product); ++d) {
    const Wide here = coefficient(pairs, d);
    product[d] = side * here + 2 * ramp;
    ramp += (side - 1) * here - window;
    window += here - coefficient(pairs, d - side + 1);
  }
  return product;
}

Histogram times_comb(const Histogram& pairs, Count terms) {
  Histogram product(pairs.size() + terms);
  Wide window = 0;
  for (Count d = 0; d < std::ssize(product); ++d) {
    product[d] = coefficient(pairs, d) + 2 * window;
    window += coefficient(pairs, d) - coefficient(pairs, d - terms);
  }
  return product;
}

Histogram times_arc(const Histogram& pairs, Count side, Count reach) {
  Histogram product = times_comb(pairs, reach);
  if (2 * reach < side) return product;
  // One point lies opposite, not two.
  for (Count d = 0; d < std::ssize(product); ++d) product[d] -= coefficient(pairs, d - reach);
  return product;
}

Histogram times_ring(const Histogram& pairs, Count side) {
  Histogram product = times_arc(pairs, side, side / 2);
  for (Wide& count : product) count *= side;
  return product;
}

Histogram times_clique(const Histogram& pairs, Count side) {
  Histogram product(pairs.size() + (side > 1 ? 1 : 0));
  for (Count d = 0; d < std::ssize(product); ++d)
    product[d] = side * (coefficient(pairs, d) + (side - 1) * coefficient(pairs, d - 1));
  return product;
}

}  // namespace topofront
