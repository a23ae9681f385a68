// Ramos and Deng's lattice for so(2n + 1): all points of {0..2M}^n, joined by the roots +-e_i and +-e_i
// +-e_j. With mu = 2M + 1, a point is node sum l_i mu^(i-1). A step changes at most two coordinates, each
// by 1. So two points are half the sum of their differences apart, rounded up, or else the largest difference
// if that is more.
//
// With A(z) = sum z^|x-y|, A^n counts the ordered pairs by the sum of their differences. The pairs in which
// one difference a is more than the sum s of the others are then moved out to distance a. There are 2n (mu -
// a) times the coefficient of z^s in A^(n-1) of those.
#include <array>

#include "engine/design/family_traits.hpp"
#include "families/algebra/counting.hpp"
#include "families/algebra/pair_polynomial.hpp"
#include "families/bounds/growth.hpp"
#include "families/products/product.hpp"

namespace topofront {
namespace {

/// The links between two layers: one for each point of a layer, and two for each unit step within it.
Wide between_layers(Count mu, Count n) {
  return n < 2 ? 1 : Wide{pow_capped(mu, n - 2)} * add_capped(mu, mul_capped(2, n - 1, mu - 1));
}

Extent orthogonal_extent(Count m, Count n) {
  const Count mu = 2 * m + 1;
  const Count nodes = pow_capped(mu, n);
  // Counted between layers, a diagonal link would come up for both of its axes.
  const Wide links = nodes > kMaxNodes ? nodes : (between_layers(mu, n) + nodes / mu) * (mu - 1) * n / 2;
  const Count diameter = mul_capped(m, std::max<Count>(n, 2));
  return {{.nodes = nodes, .dimension = n},
          {links, mul_capped(n, n + 1) / 2, mul_capped(2, n, n)},
          {diameter, Rational(diameter, 3)}};
}

class Orthogonal : public Topology, public KnowsFlows {
 public:
  Orthogonal(Count m, Count n) : Topology(orthogonal_extent(m, n).outline), m_(m), n_(n), mu_(2 * m + 1) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    std::array<Count, 80> unit_steps{};
    size_t known = 0;
    for (Count axis = 0, stride = 1; axis < n_; ++axis, stride *= mu_) {
      const Count x = node / stride % mu_;
      const size_t earlier = known;
      for (const Count sign : {-1, 1}) {
        if (x + sign < 0 || x + sign >= mu_) continue;
        out.push_back({node + sign * stride});
        for (size_t i = 0; i < earlier; ++i) out.push_back({node + sign * stride + unit_steps[i]});
        unit_steps[known++] = sign * stride;
      }
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return orthogonal_extent(m_, n_).degrees; }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    // From A'(1), and from A(-1) = 1, by which all pairs but half of one have an even sum as often as an odd
    // one.
    const Rational pairs = Wide{nodes()} * nodes();
    const Rational differences = pairs * n_ * Rational(Wide{mu_} * mu_ - 1, Wide{3} * mu_);
    const Rational hops = differences / 2 + (pairs - 1) / 4 + further_hops() * n_;
    return PathBounds{{orthogonal_extent(m_, n_).least.diameter, hops / (pairs - nodes())}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    reserve_polynomial(2 * m_ * n_, reserve);
    Histogram others = {1};
    for (Count axis = 1; axis < n_; ++axis) others = times_path(others, mu_);
    const Histogram by_sum = times_path(others, mu_);
    Histogram pairs(orthogonal_extent(m_, n_).least.diameter + 1);
    // For the pairs whose differences sum to t, s runs from `low` up to t/2. Running sums over that stretch
    // make the work linear.
    const auto with_rest = [&](Count s) { return s < std::ssize(others) ? others[s] : 0; };
    Wide count = 0;
    Wide moment = 0;
    for (Count t = 0; t < std::ssize(by_sum); ++t) {
      const auto slide = [&](Count s, Count sign) {
        count += sign * with_rest(s);
        moment += sign * with_rest(s) * s;
      };
      if (t % 2 == 1 && t < 2 * mu_) slide(t / 2, 1);
      if (t >= mu_ && t < 2 * mu_) slide(t - mu_, -1);
      pairs[(t + 1) / 2] += by_sum[t] - ((mu_ - t) * count + moment) * 2 * n_;
    }
    Wide below = 0;
    for (Count a = 1; a < mu_; ++a) {
      below += with_rest(a - 1);
      pairs[a] += below * (mu_ - a) * 2 * n_;
    }
    return pairs;
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const override { return box_symmetries(sides()); }

  /// The first half of the nodes. Its links to the layers beside the middle one add up to those between two
  /// layers, and the middle layer is halved in the same way.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    Wide cut = 0;
    for (Count n = 1; n <= n_; ++n) cut += between_layers(mu_, n);
    return {0, capacities[0] * cut};
  }

  /// The first M layers, and a corner.
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    return {.cuts = {{nodes() / mu_ * m_, capacities[0] * between_layers(mu_, n_)},
                     {1, capacities[0] * degrees()->lowest}}};
  }

  /// A cell of up to 2 x 2 x 2 nodes, by its corner.
  [[nodiscard]] Count group(Count node) const override {
    Count corner = node;
    for (Count axis = 0, stride = 1; axis < std::min<Count>(n_, 3); ++axis, stride *= mu_)
      corner -= node / stride % mu_ % 2 * stride;
    return corner;
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return box_coordinates(sides(), node);
  }

 private:
  [[nodiscard]] std::vector<Count> sides() const { return std::vector<Count>(n_, mu_); }

  /// What one axis adds by having the largest difference: floor((a - s) / 2) for each pair. That sums to
  /// twice the coefficient of z^(mu-3) in A^(n-1) u^4 / (1 + z), with u = 1 / (1 - z). That far, A is the
  /// polynomial -mu + 2 (mu + 1) u - 2 u^2.
  [[nodiscard]] Rational further_hops() const {
    std::vector<Rational> of_u = {0, 0, 0, 0, 2};
    for (Count axis = 1; axis < n_; ++axis) {
      of_u.resize(of_u.size() + 2);
      for (size_t k = of_u.size() - 1; k >= 2; --k)
        of_u[k] = of_u[k] * -mu_ + of_u[k - 1] * (2 * mu_ + 2) - of_u[k - 2] * 2;
    }
    // u / (1 + z) is the mean of u and 1 / (1 + z), which gives the coefficient in u^k / (1 + z) from the
    // last.
    Rational hops = 0;
    Rational coefficient = 1;
    for (Count k = 1; k < std::ssize(of_u); ++k) {
      coefficient = (coefficient + binomial(mu_ - 4 + k, k - 1)) / 2;
      hops = hops + of_u[k] * coefficient;
    }
    return hops;
  }

  Count m_;
  Count n_;
  Count mu_;
};

class OrthogonalFamily : public RangedFamily, public HasTraits {
  enum { kM, kN };

 public:
  OrthogonalFamily()
      : RangedFamily({.name = "orthogonal",
                      .summary = "all points of a grid, joined by the roots of so(2n+1)",
                      .parameters = {{.name = "M", .help = "half the side: coordinates run from 0 to 2M"},
                                     {.name = "n", .help = "dimensions", .searched_from = 2}},
                      .example = "orthogonal:M=2,n=2"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .shares_parameters = true}; }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Orthogonal>(arguments[kM].integer(), arguments[kN].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override { each_growing_pair(walk, orthogonal_extent); }
};

}  // namespace

std::shared_ptr<const Family> orthogonal_family() { return std::make_shared<OrthogonalFamily>(); }

}  // namespace topofront
