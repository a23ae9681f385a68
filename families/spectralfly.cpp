// SpectralFly (Young et al., 2022): the Ramanujan graph of Lubotzky, Phillips and Sarnak, for all odd primes
// as in Davidoff, Sarnak and Valette's book. Its nodes are the invertible 2 x 2 matrices mod q, up to a
// factor. If r is a square mod q, only those whose determinant is one too; else the graph is bipartite. Each
// way to write r as a sum of four squares gives a quaternion, and so a matrix, and a node joins its products
// with those r + 1.
//
// A node is (1 0; s xi^e) times (1 t; 0 1), or times (0 1; -1 0) for t = q, with xi the smallest primitive
// root. It is numbered by t, then s, then e.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "engine/design/family_traits.hpp"
#include "engine/plugin/lazy.hpp"
#include "families/algebra/finite_field.hpp"
#include "families/bounds/growth.hpp"
#include "families/bounds/port_budget.hpp"

namespace topofront {
namespace {

constexpr Count kMostPrime = 1'000'000'000;

bool is_odd_prime(Count n) { return n > 2 && characteristic_of(n) == n; }

/// By Euler's criterion.
bool is_square(Count r, Count q) { return power_modulo(r, (q - 1) / 2, q) == 1; }

Extent spectralfly_extent(Count r, Count q, bool is_bipartite) {
  const Count nodes = mul_capped(q + 1, q, is_bipartite ? q - 1 : (q - 1) / 2);
  return {
      {.nodes = nodes, .default_p = (r + 1) / 3}, Degrees::regular(nodes, r + 1), {is_bipartite ? 3 : 2, 1}};
}

/// The r + 1 quaternions of norm r whose first part alone is odd, or alone even, up to their sign.
std::vector<std::array<Count, 4>> quaternions_of_norm(Count r) {
  const auto root = [](Count square) { return static_cast<Count>(std::sqrt(static_cast<double>(square))); };
  const Count parity = r % 4 == 1 ? 0 : 1;
  const Count most = root(r) + (root(r) + parity) % 2;
  std::vector<std::array<Count, 4>> found;
  for (Count b = -most; b <= most; b += 2) {
    for (Count c = -most; c <= most; c += 2) {
      for (Count d = -most; d <= most; d += 2) {
        const Count rest = r - b * b - c * c - d * d;
        if (rest >= 0 && root(rest) * root(rest) == rest && (rest > 0 || b > 0))
          found.push_back({root(rest), b, c, d});
      }
    }
  }
  return found;
}

class SpectralFly : public Topology {
  /// By rows.
  using Matrix = std::array<Count, 4>;

  struct Place {
    Count t;
    Count s;
    Count e;
  };

 public:
  SpectralFly(Count r, Count q)
      : Topology(spectralfly_extent(r, q, !is_square(r, q)).outline),
        r_(r),
        q_(q),
        step_(is_square(r, q) ? 2 : 1) {}

  /// The factor with s and e stays on the left, so the products for s = e = 0 give all others.
  void neighbours(Count node, std::vector<Link>& out) const override {
    const Place own = place(node);
    const Count scale = field().power(own.e);
    for (const Place& next : std::span(products()).subspan(own.t * (r_ + 1), r_ + 1)) {
      const Count e = own.e + next.e;
      out.push_back({number(
          {next.t, field().add(own.s, field().multiply(scale, next.s)), e < q_ - 1 ? e : e - q_ + 1})});
    }
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override { return Degrees::regular(nodes(), r_ + 1); }
  [[nodiscard]] Count table_bytes() const override {
    return mul_capped(q_ + 1, r_ + 2, Count{sizeof(Place)});
  }

  /// Moore's bound, for each side by itself if there are two.
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    std::array<Count, 2> left = {step_ == 1 ? nodes() / 2 - 1 : nodes() - 1, step_ == 1 ? nodes() / 2 : 0};
    Count distance = 0;
    Wide hops = 0;
    for (Count shell = r_ + 1; left[0] + left[1] > 0; shell = mul_capped(shell, r_)) {
      Count& side = left[++distance % (3 - step_)];
      hops += Wide{std::min(side, shell)} * distance;
      side -= std::min(side, shell);
    }
    return PathBounds{{distance, Rational(hops, nodes() - 1)}, {nodes(), nodes()}};
  }

  /// Multiplying on the left, by matrices that give the whole group.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    std::vector<Symmetry> symmetries;
    for (const Place& factor : {Place{1, 0, 0}, Place{0, 1, step_}, Place{0, 1, 0}}) {
      symmetries.emplace_back([this, left = matrix(factor)](Count node) {
        return number(place(times(left, matrix(place(node)))));
      });
    }
    return symmetries;
  }

  /// No eigenvalue but the degree is above 2 sqrt(r), which leaves every bisection this much.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const double gap = std::pow(std::sqrt(static_cast<double>(r_)) - 1, 2);
    return {capacities[0] * rational_below(gap) * Rational(nodes(), 4), {}};
  }

  /// The nodes with one t. A quaternion joins all of them to one other such group, so cables run in bundles.
  [[nodiscard]] Count group(Count node) const override { return place(node).t; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    const auto [t, s, e] = place(node);
    return {{"t", t}, {"s", s}, {"e", e}};
  }

 private:
  [[nodiscard]] const FiniteField& field() const {
    return field_.get([&] { return FiniteField(q_); });
  }

  [[nodiscard]] Count number(const Place& at) const {
    return ((at.t * q_ + at.s) * (q_ - 1) + at.e) >> (step_ - 1);
  }
  [[nodiscard]] Place place(Count node) const {
    const Count full = node * step_;
    return {full / (q_ - 1) / q_, full / (q_ - 1) % q_, full % (q_ - 1)};
  }

  [[nodiscard]] Matrix times(const Matrix& x, const Matrix& y) const {
    return {modulo(x[0] * y[0] + x[1] * y[2], q_), modulo(x[0] * y[1] + x[1] * y[3], q_),
            modulo(x[2] * y[0] + x[3] * y[2], q_), modulo(x[2] * y[1] + x[3] * y[3], q_)};
  }
  [[nodiscard]] Matrix matrix(const Place& at) const {
    return times({1, 0, at.s, field().power(at.e)}, at.t < q_ ? Matrix{1, at.t, 0, 1} : Matrix{0, 1, -1, 0});
  }
  [[nodiscard]] Place place(const Matrix& x) const {
    const FiniteField& gf = field();
    const size_t lead = x[0] != 0 ? 0 : 1;
    const Count determinant = modulo(x[0] * x[3] - x[1] * x[2], q_);
    return {lead == 0 ? gf.divide(x[1], x[0]) : q_, gf.divide(x[2 + lead], x[lead]),
            gf.log(gf.divide(determinant, gf.multiply(x[lead], x[lead])))};
  }

  /// For each t in turn, the neighbours of the node with s = e = 0.
  [[nodiscard]] const std::vector<Place>& products() const {
    return products_.get([&] {
      // The least x, and then y, with x^2 + y^2 = -1.
      Count x = 0;
      while (!is_square(modulo(-1 - x * x, q_), q_)) ++x;
      Count y = 0;
      while ((x * x + y * y + 1) % q_ != 0) ++y;
      const std::vector<std::array<Count, 4>> quaternions = quaternions_of_norm(r_);
      std::vector<Place> found;
      for (Count t = 0; t <= q_; ++t) {
        for (const auto& [a, b, c, d] : quaternions) {
          const Matrix right = {a + b * x + d * y, c - b * y + d * x, d * x - b * y - c, a - b * x - d * y};
          found.push_back(place(times(matrix({t, 0, 0}), right)));
        }
      }
      return found;
    });
  }

  Count r_;
  Count q_;
  Count step_;  // between the values of e
  Lazy<FiniteField> field_;
  Lazy<std::vector<Place>> products_;
};

/// The nearest odd primes on either side that are `usable`, which all from some size on must be, or none.
std::string nearest_primes(Count value, Count most, const std::function<bool(Count)>& usable) {
  const auto fits = [&](Count n) { return is_odd_prime(n) && usable(n); };
  Count below = std::min(value, most);
  Count above = value;
  while (below > 2 && !fits(below)) --below;
  while (above <= most && !fits(above)) ++above;
  if (below <= 2 || above > most) return std::to_string(below <= 2 ? above : below);
  return fmt::format("{} or {}", below, above);
}

class SpectralFlyFamily : public RangedFamily, public HasTraits {
  enum { kR, kQ };

 public:
  SpectralFlyFamily()
      : RangedFamily({.name = "spectralfly",
                      .summary = "a Ramanujan graph of degree r + 1, on the 2x2 matrices mod q",
                      .parameters = {{.name = "r", .help = "an odd prime", .min = 3, .max = kMostPrime},
                                     {.name = "q", .help = "another, above twice the root of r", .min = 5}},
                      .example = "spectralfly:r=3,q=5",
                      .default_p = "a third of the degree"}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.is_late = true, .is_capped = true}; }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    const Count r = given[kR].integer_or(3);
    const Count q = given[kQ].integer_or(0);
    if (q > kMostPrime) return fmt::format("q = {} is past the limit of 10^18 nodes; use a smaller prime", q);
    const auto other_qs = [&] {
      return nearest_primes(q, kMostPrime, [&](Count n) { return n != r && n * n > 4 * r; });
    };
    const auto other_rs = [&] {
      return nearest_primes(r, q == 0 ? kMostPrime : std::min(kMostPrime, q * q / 4),
                            [&](Count n) { return n != q; });
    };
    if (q != 0 && !is_odd_prime(q)) return fmt::format("q = {} is not an odd prime; use {}", q, other_qs());
    if (!is_odd_prime(r)) return fmt::format("r = {} is not an odd prime; use {}", r, other_rs());
    if (q == 0 || (r != q && q * q > 4 * r)) return "";
    return fmt::format("q = {} must differ from r = {}, and be above twice its root; use q = {}, or r = {}",
                       q, r, other_qs(), other_rs());
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<SpectralFly>(arguments[kR].integer(), arguments[kQ].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    Space& space = walk.space();
    const Space::Fits fits = fits_of(space, [](Count q) { return spectralfly_extent(3, q, false); });
    for (const Count q : space.values(kQ, fits)) {
      if (!is_odd_prime(q)) continue;
      for (const bool is_bipartite : {false, true}) {
        const auto offer = [=](Space& into, Count r) {
          if (r != q && is_odd_prime(r) && is_square(r, q) != is_bipartite) into.offer({r, q});
        };
        each_growing(walk, kR,
                     {.extent = [=](Count r) { return spectralfly_extent(r, q, is_bipartite); },
                      .offer = offer,
                      .to = q * q / 4});
      }
    }
  }
};

}  // namespace

std::shared_ptr<const Family> spectralfly_family() { return std::make_shared<SpectralFlyFamily>(); }

}  // namespace topofront
