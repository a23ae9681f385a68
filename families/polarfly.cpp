#include "families/polarfly.hpp"

#include "engine/plugin/family.hpp"
#include "families/bounds/short_paths.hpp"

namespace topofront {
namespace {

class PolarFlyFamily : public Family {
 public:
  PolarFlyFamily()
      : Family({.name = "polarfly",
                .summary = "q^2 + q + 1 nodes at diameter 2, from the projective plane over GF(q)",
                .parameters = {{.name = "q", .help = "a prime power", .min = 2}},
                .example = "polarfly:q=7",
                .default_p = "half the degree, rounded up"}) {}

  [[nodiscard]] std::string objection(const Arguments& arguments) const override {
    return arguments[0].is_set() ? field_objection("q", arguments[0].integer(), 2) : "";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<PolarFly>(arguments[0].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count q) {
      return space.admits({.nodes = PolarFly::nodes_for(q), .degree = q + 1, .diameter = 2});
    };
    for (const Count q : space.values(0, fits)) space.offer({q});
  }
};

}  // namespace

PolarFly::Triple PolarFly::point(Count node) const {
  if (node < q_ * q_) return {1, node / q_, node % q_};
  return node + 1 < nodes() ? Triple{0, 1, node - q_ * q_} : Triple{0, 0, 1};
}

Count PolarFly::number(const Triple& v) const {
  const FiniteField& gf = field();
  if (v[0] != 0) return gf.divide(v[1], v[0]) * q_ + gf.divide(v[2], v[0]);
  return v[1] != 0 ? q_ * q_ + gf.divide(v[2], v[1]) : nodes() - 1;
}

Count PolarFly::dot(const Triple& v, const Triple& w) const {
  Count sum = 0;
  for (size_t i = 0; i < v.size(); ++i) sum = field().add(sum, field().multiply(v[i], w[i]));
  return sum;
}

PolarFly::Triple PolarFly::add(const Triple& v, Count times, const Triple& w) const {
  Triple sum{};
  for (size_t i = 0; i < v.size(); ++i) sum[i] = field().add(v[i], field().multiply(times, w[i]));
  return sum;
}

void PolarFly::neighbours(Count node, std::vector<Link>& out) const {
  // The neighbours are the points of a line, which two vectors span. v[lead] is 1.
  const Triple v = point(node);
  const size_t lead = v[0] != 0 ? 0 : (v[1] != 0 ? 1 : 2);
  std::array<Triple, 2> span{};
  for (size_t i = 0; i < span.size(); ++i) {
    const size_t axis = (lead + 1 + i) % 3;
    span[i][axis] = 1;
    span[i][lead] = field().subtract(0, v[axis]);
  }
  for (Count times = 0; times <= q_; ++times) {
    const Count other = number(times < q_ ? add(span[0], times, span[1]) : span[1]);
    if (other != node) out.push_back({other});
  }
}

std::optional<PathBounds> PolarFly::path_bounds() const {
  return PathBounds{ShortPaths::of_diameter_two(nodes(), degrees()->links).paths()};
}

std::optional<Histogram> PolarFly::histogram(const Reserve& /*reserve*/) const {
  return ShortPaths::of_diameter_two(nodes(), degrees()->links).histogram();
}

std::vector<Symmetry> PolarFly::symmetries() const {
  // x -> x + c (x.v) v keeps dot products if c (v.v) = -2, which for even q asks for v.v = 0.
  const FiniteField& gf = field();
  const Count xi = gf.power(1);
  std::vector<Symmetry> symmetries = {[this](Count node) {
    const Triple v = point(node);
    return number({v[1], v[2], v[0]});
  }};
  for (const Triple& v :
       {Triple{1, 1, 0}, Triple{1, xi, gf.add(1, xi)}, Triple{1, xi, 0}, Triple{1, 1, xi}}) {
    const Count norm = dot(v, v);
    if ((norm == 0) != (q_ % 2 == 0)) continue;
    const Count c = norm == 0 ? xi : gf.divide(gf.subtract(0, gf.add(1, 1)), norm);
    symmetries.emplace_back([this, v, c](Count node) {
      return number(add(point(node), field().multiply(c, dot(point(node), v)), v));
    });
  }
  return symmetries;
}

std::vector<Coordinate> PolarFly::coordinates(Count node) const {
  const Triple v = point(node);
  return {{"x0", v[0]}, {"x1", v[1]}, {"x2", v[2]}};
}

std::shared_ptr<const Family> polarfly_family() { return std::make_shared<PolarFlyFamily>(); }

}  // namespace topofront
