// The symplectic lattice of Ramos and Deng: the points of {0..2M}^n with an even coordinate sum,
// joined by the roots of sp(2n), which are +-2e_i and +-e_i +-e_j. The point with label
// k = sum l_i mu^(i-1), mu = 2M + 1, is node k/2. Two points are sum |l_i - l'_i| / 2 hops apart.
//
// With A(z) = sum z^|x-y| and B(z) = sum (-1)^x z^|x-y| = 1 + 2z^2 + ... + 2z^(2M), the ordered pairs
// at distance d are the coefficient of z^(2d) in (A^n + B^n)/2.
#include <array>

#include "engine/flow/flow_formulas.hpp"
#include "engine/plugin/family.hpp"
#include "families/algebra/pair_polynomial.hpp"
#include "families/products/product.hpp"

namespace topofront {
namespace {

Count symplectic_nodes(Count m, Count n) {
  const Count points = pow_capped(2 * m + 1, n);
  return points == kUnbounded ? points : points / 2 + 1;
}

/// For M = 1 no point has room for all 2n^2 roots. The best has as many coordinates 1 as parity allows.
Count symplectic_degree(Count m, Count n) {
  if (m > 1) return mul_capped(2, n, n);
  return n % 2 == 0 ? mul_capped(2, n, n - 1) : add_capped(mul_capped(2, n - 1, n - 1), 1);
}

class Symplectic : public Topology, public KnowsFlows {
 public:
  Symplectic(Count m, Count n)
      : Topology({.nodes = symplectic_nodes(m, n), .dimension = n}), m_(m), n_(n), mu_(2 * m + 1) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    // Each coordinate is bounded by itself: a bound on the label alone would wrap across the edge.
    std::array<Count, 80> unit_steps{};
    size_t earlier = 0;
    for (Count axis = 0, stride = 1; axis < n_; ++axis, stride *= mu_) {
      const Count x = 2 * node / stride % mu_;
      size_t known = earlier;
      for (const Count sign : {-1, 1}) {
        if (x + sign < 0 || x + sign >= mu_) continue;
        if (x + 2 * sign >= 0 && x + 2 * sign < mu_) out.push_back({node + sign * stride});
        for (size_t i = 0; i < earlier; ++i) out.push_back({node + (unit_steps[i] + sign * stride) / 2});
        unit_steps[known++] = sign * stride;
      }
      earlier = known;
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override {
    // The coefficient of z^2 in A^n + B^n counts each link four times.
    const Wide along_one_axis = Wide{n_} * 2 * (mu_ - 2) * pow_capped(mu_, n_ - 1);
    const Wide along_two_axes =
        n_ < 2 ? 0 : Wide{n_} * (n_ - 1) * 2 * (mu_ - 1) * (mu_ - 1) * pow_capped(mu_, n_ - 2);
    return Degrees{(along_one_axis + along_two_axes + Wide{n_} * 2) / 4, n_ * (n_ + 1) / 2,
                   symplectic_degree(m_, n_)};
  }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    // From the derivative at z = 1 of the even part of (A^n + B^n)/2, where A'(-1) = 0 for odd mu.
    const Rational rest = pow_capped(mu_, n_ - 1);
    const Rational from_a = rest * rest * Rational(Wide{mu_} * mu_ - 1) * Rational(mu_, 24);
    const Rational from_b = rest * Rational(Wide{m_} * (m_ + 1), 2);
    return PathBounds{{m_ * n_, (from_a + from_b) * Rational(n_, Wide{nodes()} * (nodes() - 1))}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    reserve_polynomial(2 * m_ * n_, reserve);
    Histogram a = {1};
    Histogram b = {1};  // in powers of z^2
    for (Count axis = 0; axis < n_; ++axis) {
      a = times_path(a, mu_);
      b = times_comb(b, m_);
    }
    for (size_t d = 0; d < b.size(); ++d) b[d] = (a[2 * d] + b[d]) / 2;
    return b;
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    std::vector<Symmetry> symmetries = box_symmetries(std::vector<Count>(n_, mu_));
    for (Symmetry& symmetry : symmetries)
      symmetry = [on_labels = symmetry](Count node) { return on_labels(2 * node) / 2; };
    return symmetries;
  }

  /// The cut between the points whose last coordinate is below M, and the rest.
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    // A layer has the even points of the other coordinates if its own is even, and else the odd ones.
    const Count box = pow_capped(mu_, n_ - 1);
    const Count below = m_ / 2 * box + m_ % 2 * (box + 1) / 2;
    // Steps of 2 leave the last two layers, and each step of 1 in that box gives one diagonal link.
    const Wide diagonal = n_ < 2 ? 0 : Wide{n_ - 1} * (mu_ - 1) * pow_capped(mu_, n_ - 2);
    return {.cuts = {{below, capacities[0] * (diagonal + (m_ == 1 ? below : box))}}};
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return box_coordinates(std::vector<Count>(n_, mu_), 2 * node);
  }

 private:
  Count m_;
  Count n_;
  Count mu_;
};

class SymplecticFamily : public Family {
  enum { kM, kN };

 public:
  SymplecticFamily()
      : Family({.name = "symplectic",
                .summary = "the even points of a grid, joined by the roots of sp(2n)",
                .parameters = {{.name = "M", .help = "half the side: coordinates run from 0 to 2M"},
                               {.name = "n", .help = "dimensions", .searched_from = 2}},
                .example = "symplectic:M=2,n=3"}) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Symplectic>(arguments[kM].integer(), arguments[kN].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count m, Count n) {
      const Count diameter = mul_capped(m, n);
      return space.admits({.nodes = symplectic_nodes(m, n),
                           .degree = symplectic_degree(m, n),
                           .diameter = diameter,
                           .mean_path = diameter / 3});
    };
    for (const Count n : space.values(kN, [&](Count trial) { return fits(space.first(kM), trial); })) {
      for (const Count m : space.values(kM, [&](Count trial) { return fits(trial, n); })) space.offer({m, n});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> symplectic_family() { return std::make_shared<SymplecticFamily>(); }

}  // namespace topofront
