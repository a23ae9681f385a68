// Ramos and Deng's lattice for su(n + 1): the tuples (l_0, ..., l_n) of whole numbers that sum to M, joined
// by the roots e_i - e_j. A step moves one unit, so two tuples are sum |l_i - l'_i| / 2 hops apart.
//
// With the partial sums s_i = l_0 + ... + l_(i-1), a tuple is node sum C(s_i + i - 1, i), over 1 <= i <= n.
// That lists them by falling l_n, then falling l_(n-1), and so on.
//
// Two tuples at distance d share a part that sums to M - d, and differ by a vector of the root lattice. So
// the ordered pairs are C(M - d + n, n) times that lattice's coordination number S(d), whose series is sum
// C(n, k)^2 z^k / (1 - z)^n (Conway and Sloane, 1997).
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/design/family_traits.hpp"
#include "engine/flow/flow_formulas.hpp"
#include "families/algebra/counting.hpp"
#include "families/algebra/pair_polynomial.hpp"
#include "families/bounds/growth.hpp"

namespace topofront {
namespace {

/// The formula for the bisection takes a step for each dimension.
constexpr Count kMostCutDimensions = 100'000;

/// Past so many, diameter^n takes long to work out, and the density tells nothing.
constexpr Count kMostDensityDimensions = 100;

/// The tuples of n + 1 whole numbers with this sum.
Count tuples(Count sum, Count n) { return binomial_capped(sum + n, n); }

/// Each tuple with the sum M - 1 lies under a clique of n + 1 nodes, and each link is in one such clique.
Extent unitary_extent(Count m, Count n) {
  return {{.nodes = tuples(m, n), .dimension = n <= kMostDensityDimensions ? n : 0},
          {Wide{mul_capped(tuples(m - 1, n), n + 1)} * n / 2, n, mul_capped(n, std::min(m, n + 1))},
          {m, Rational(m, 3)}};
}

class Unitary : public Topology, public KnowsFlows {
  using Tuple = std::vector<Count>;

 public:
  Unitary(Count m, Count n) : Topology(unitary_extent(m, n).outline), m_(m), n_(n) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    // Moving a unit from l_j down to l_i raises s_(i+1) to s_j, and moving it back lowers them. So the number
    // changes by a difference of two running sums.
    const Tuple l = tuple(node);
    std::vector<Count> raised(n_ + 1);
    std::vector<Count> lowered(n_ + 1);
    for (Count i = 1, s = l[0]; i <= n_; s += l[i++]) {
      raised[i] = raised[i - 1] + tuples(s, i - 1);
      lowered[i] = lowered[i - 1] + tuples(s - 1, i - 1);
    }
    for (Count from = 0; from <= n_; ++from) {
      if (l[from] == 0) continue;
      for (Count to = 0; to < from; ++to) out.push_back({node + raised[from] - raised[to]});
      for (Count to = from + 1; to <= n_; ++to) out.push_back({node - lowered[to] + lowered[from]});
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return unitary_extent(m_, n_).degrees; }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    // The hops of all pairs are the coefficient of z^M in z S'(z) / (1 - z)^(n+1).
    Rational hops = 0;
    for (Count k = 0; k <= std::min(m_, n_); ++k) {
      const Count top = m_ - k + 2 * n_;
      hops = hops + binomial(n_, k).pow(2) * (binomial(top, 2 * n_) * k + binomial(top, 2 * n_ + 1) * n_);
    }
    return PathBounds{{m_, hops / (Wide{nodes()} * (nodes() - 1))}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    reserve_polynomial(m_, reserve);
    Histogram pairs(m_ + 1);
    for (Count d = 0; d <= m_; ++d) {
      for (Count k = 0; k <= std::min(d, n_); ++k)
        pairs[d] += Wide{binomial_capped(n_, k)} * binomial_capped(n_, k) * tuples(d - k, n_ - 1);
      pairs[d] *= tuples(m_ - d, n_);
    }
    return pairs;
  }

  /// A swap and a rotation give every order of the coordinates.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto rotating = [this](Count first_few) {
      return [this, first_few](Count node) {
        Tuple l = tuple(node);
        std::rotate(l.begin(), l.begin() + 1, l.begin() + first_few);
        return number(l);
      };
    };
    return {rotating(2), rotating(n_ + 1)};
  }

  /// The first half of the nodes. The tuples z for which z + e_i lies in it are the first c_i of theirs, and
  /// c_i rises with i. So c_i - c_(i-1) cliques have i nodes outside it.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    if (n_ > kMostCutDimensions) return {};
    const Tuple l = tuple(nodes() / 2);
    std::vector<Count> c(n_ + 1);
    for (Count i = n_, s = m_ - l[n_]; i > 0; s -= l[--i]) c[i - 1] = c[i] + tuples(s - 2, i);
    Wide cut = 0;
    for (Count i = 1, s = l[0], place = 0; i <= n_; s += l[i++]) {
      place += tuples(s - 1, i);
      c[i] += l[i] > 0 ? place : tuples(s - 1, i);
      cut += Wide{c[i] - c[i - 1]} * i * (n_ + 1 - i);
    }
    return {0, capacities[0] * cut};
  }

  /// A corner, and the two sets l_n >= t that are nearest to half. Each node with l_n = t has n links out.
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    FlowFormulas formulas;
    const Count middle = largest_sum(nodes() / 2, n_, m_);
    for (const Count rest : {Count{0}, std::max<Count>(middle - 1, 0), std::min(middle, m_ - 1)})
      formulas.cuts.push_back({tuples(rest, n_), capacities[0] * (Wide{n_} * tuples(rest, n_ - 1))});
    return formulas;
  }

  /// A cell of up to 2 x 2 x 2 nodes, by its corner.
  [[nodiscard]] Count group(Count node) const override {
    Tuple l = tuple(node);
    for (Count i = 1; i <= std::min<Count>(n_, 3); ++i) {
      l[0] += l[i] % 2;
      l[i] -= l[i] % 2;
    }
    return number(l);
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  /// Without l_0, which the others settle.
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    const Tuple l = tuple(node);
    std::vector<Coordinate> coordinates;
    for (Count i = 1; i <= n_; ++i) coordinates.push_back({fmt::format("l{}", i), l[i]});
    return coordinates;
  }

 private:
  /// The largest s up to `most` for which C(s + i - 1, i) is at most `place`.
  static Count largest_sum(Count place, Count i, Count most) {
    Count least = 0;
    while (least < most) {
      const Count s = most - (most - least) / 2;
      if (tuples(s - 1, i) <= place) {
        least = s;
      } else {
        most = s - 1;
      }
    }
    return least;
  }

  [[nodiscard]] Tuple tuple(Count node) const {
    Tuple l(n_ + 1);
    l[0] = m_;
    for (Count i = n_; i > 0; --i) {
      const Count s = largest_sum(node, i, l[0]);
      l[i] = std::exchange(l[0], s) - s;
      node -= tuples(s - 1, i);
    }
    return l;
  }

  [[nodiscard]] Count number(const Tuple& l) const {
    Count node = 0;
    for (Count i = 1, s = l[0]; i <= n_; s += l[i++]) node += tuples(s - 1, i);
    return node;
  }

  Count m_;
  Count n_;
};

class UnitaryFamily : public RangedFamily, public HasTraits {
  enum { kM, kN };

 public:
  UnitaryFamily()
      : RangedFamily(
            {.name = "unitary",
             .summary = "the points of a simplex, joined by the roots of su(n+1)",
             .parameters = {{.name = "M", .help = "the sum of a point's coordinates", .searched_from = 2},
                            {.name = "n", .help = "dimensions", .searched_from = 2}},
             .example = "unitary:M=6,n=2"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .shares_parameters = true}; }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Unitary>(arguments[kM].integer(), arguments[kN].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override { each_growing_pair(walk, unitary_extent); }
};

}  // namespace

std::shared_ptr<const Family> unitary_family() { return std::make_shared<UnitaryFamily>(); }

}  // namespace topofront
