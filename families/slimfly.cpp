#include "families/slimfly.hpp"

#include "engine/plugin/family.hpp"
#include "families/bounds/short_paths.hpp"

namespace topofront {
namespace {

/// Whether X holds xi^exponent, for 0 <= exponent < q - 1.
bool in_generator_set(Count q, Count exponent) {
  if (q % 4 != 3) return exponent % 2 == 0;
  // -1 is an odd power here, so the upper half takes odd powers to make X = -X.
  const Count w = (q + 1) / 4;
  return exponent % 2 == (exponent < 2 * w - 1 ? 0 : 1);
}

class SlimFlyFamily : public Family {
 public:
  SlimFlyFamily()
      : Family({.name = "slimfly",
                .summary = "2q^2 nodes at diameter 2, over the finite field GF(q)",
                .parameters = {{.name = "q", .help = "a prime power", .min = 3}},
                .example = "slimfly:q=5",
                .default_p = "half the degree, rounded up"}) {}

  [[nodiscard]] std::string objection(const Arguments& arguments) const override {
    return arguments[0].is_set() ? field_objection("q", arguments[0].integer(), 3) : "";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<SlimFly>(arguments[0].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count q) {
      return space.admits({.nodes = mul_capped(2, q, q), .degree = SlimFly::degree_for(q), .diameter = 2});
    };
    for (const Count q : space.values(0, fits)) space.offer({q});
  }
};

}  // namespace

SlimFly::SlimFly(Count q)
    : Topology({.nodes = mul_capped(2, q, q), .default_p = ceil_div(degree_for(q), 2)}), q_(q) {}

void SlimFly::neighbours(Count node, std::vector<Link>& out) const {
  const FiniteField& gf = field();
  const Count side = node / (q_ * q_);
  const Count x = node / q_ % q_;
  const Count y = node % q_;
  for (Count exponent = 0; exponent < q_ - 1; ++exponent) {
    if (in_generator_set(q_, exponent))
      out.push_back({number(side, x, gf.add(y, gf.power(exponent + side)))});
  }
  for (Count other = 0; other < q_; ++other) {
    const Count product = gf.multiply(x, other);
    out.push_back({number(1 - side, other, side == 0 ? gf.subtract(y, product) : gf.add(y, product))});
  }
}

std::optional<Degrees> SlimFly::degrees() const { return Degrees::regular(nodes(), degree_for(q_)); }

std::optional<PathBounds> SlimFly::path_bounds() const {
  return PathBounds{ShortPaths::of_diameter_two(nodes(), degrees()->links).paths()};
}

std::optional<Histogram> SlimFly::histogram(const Reserve& /*reserve*/) const {
  return ShortPaths::of_diameter_two(nodes(), degrees()->links).histogram();
}

std::vector<Symmetry> SlimFly::symmetries() const {
  // Shifting x on one side shears y on the other. Together these reach every node of a side.
  std::vector<Symmetry> symmetries;
  for (const Count shift : field().basis()) {
    for (const Count shifted_side : {0, 1}) {
      symmetries.emplace_back([this, shift, shifted_side](Count node) {
        const FiniteField& gf = field();
        const Count side = node / (q_ * q_);
        const Count x = node / q_ % q_;
        const Count y = node % q_;
        if (side == shifted_side) return number(side, gf.add(x, shift), y);
        return number(side, x,
                      side == 0 ? gf.add(y, gf.multiply(x, shift)) : gf.subtract(y, gf.multiply(x, shift)));
      });
    }
  }
  return symmetries;
}

Count SlimFly::stretched(Count node) const {
  const Count side = node / (q_ * q_);
  return number(side, field().multiply(node / q_ % q_, field().power(side == 0 ? 1 : -1)), node % q_);
}

// Half of the values of x on each side. Each x of one side has q links to each x of the other.
std::vector<Cut> SlimFly::natural_cuts() const {
  return {[q = q_](Count node) { return node / q % q < (q + node / (q * q)) / 2; }};
}

CutBounds SlimFly::cut_bounds(std::span<const Rational> capacities) const {
  const Wide fewer = q_ / 2;
  const Wide more = q_ - fewer;
  return {0, capacities[0] * ((fewer * fewer + more * more) * q_)};
}

std::shared_ptr<const Family> slimfly_family() { return std::make_shared<SlimFlyFamily>(); }

}  // namespace topofront
