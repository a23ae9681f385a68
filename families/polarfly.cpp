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

bool PolarFly::is_self_orthogonal(Count node) const {
  const Triple v = plane().point(node);
  return plane().dot(v, v) == 0;
}

void PolarFly::neighbours(Count node, std::vector<Link>& out) const {
  plane().each_incident(node, [&](Count other) {
    if (other != node) out.push_back({other});
  });
}

std::optional<PathBounds> PolarFly::path_bounds() const {
  return PathBounds{ShortPaths::of_diameter_two(nodes(), degrees()->links).paths()};
}

std::optional<Histogram> PolarFly::histogram(const Reserve& /*reserve*/) const {
  return ShortPaths::of_diameter_two(nodes(), degrees()->links).histogram();
}

std::vector<Symmetry> PolarFly::symmetries() const {
  // x -> x + c (x.v) v keeps dot products if c (v.v) = -2, which for even q asks for v.v = 0.
  const FiniteField& gf = plane().field();
  const Count xi = gf.power(1);
  std::vector<Symmetry> symmetries = {[this](Count node) {
    const Triple v = plane().point(node);
    return plane().number({v[1], v[2], v[0]});
  }};
  for (const Triple& v :
       {Triple{1, 1, 0}, Triple{1, xi, gf.add(1, xi)}, Triple{1, xi, 0}, Triple{1, 1, xi}}) {
    const Count norm = plane().dot(v, v);
    if ((norm == 0) != (q_ % 2 == 0)) continue;
    const Count c = norm == 0 ? xi : gf.divide(gf.subtract(0, gf.add(1, 1)), norm);
    symmetries.emplace_back([this, v, c](Count node) {
      const Triple x = plane().point(node);
      return plane().number(plane().add(x, plane().field().multiply(c, plane().dot(x, v)), v));
    });
  }
  return symmetries;
}

std::vector<Coordinate> PolarFly::coordinates(Count node) const {
  const Triple v = ProjectivePlane::point(q_, node);
  return {{"x0", v[0]}, {"x1", v[1]}, {"x2", v[2]}};
}

std::shared_ptr<const Family> polarfly_family() { return std::make_shared<PolarFlyFamily>(); }

}  // namespace topofront
