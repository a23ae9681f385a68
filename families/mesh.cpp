// The mesh: a grid without wrap-around. One with equal sides is written mu,n; any other by its dims.
#include <algorithm>

#include "families/products/sides.hpp"

namespace topofront {
namespace {

class MeshFamily : public RangedFamily {
  enum { kMu, kN, kDims };
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  MeshFamily()
      : RangedFamily(
            {.name = "mesh",
             .summary = "a grid without wrap-around; unequal sides are searched only if dims is freed",
             .parameters = {{.name = "mu",
                             .help = "points along each side",
                             .min = 2,
                             .searched_from = 3,
                             .role = kOptional,
                             .alias = "\u03BC"},
                            {.name = "n", .help = "dimensions", .searched_from = 2, .role = kOptional},
                            dims_parameter(kOptional)},
             .example = "mesh:mu=4,n=3"}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (given[kMu].is_set() && given[kDims].is_set()) return "mu and dims both give the sides; keep one";
    return box_objection(given[kDims], given[kN]);
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    if (given[kDims].is_set()) return spelled(given[kDims].list());
    if (!given[kMu].is_set() || !given[kN].is_set())
      throw InputError("mesh needs mu and n, as in mesh:mu=4,n=3, or else dims, as in mesh:dims=9x4x2");
    return given;
  }

  [[nodiscard]] Arguments implied(Arguments arguments) const override {
    if (arguments[kDims].is_set()) arguments[kN] = Box::of(arguments[kDims]).dimension();
    return arguments;
  }

  [[nodiscard]] Arguments listed(Arguments arguments) const override {
    return arguments[kDims].is_set() ? spelled(Box::of(arguments[kDims]).sorted().sides) : arguments;
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    if (arguments[kDims].is_set()) return std::make_unique<Product>(Line::path, arguments[kDims].list());
    return make_cube(arguments[kMu].integer(), arguments[kN].integer());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    Space& space = walk.space();
    if (space.range(kDims).is_set()) return each_box(walk, {Line::path, kDims, kN}, offer_box);
    const auto fits = [&](Count mu, Count n) {
      const Count diameter = mul_capped(mu - 1, n);
      return space.admits({.nodes = pow_capped(mu, n),
                           .degree = n * line_degree(Line::path, mu),
                           .diameter = diameter,
                           .mean_path = diameter / 3});
    };
    for (const Count n : space.values(kN, [&](Count trial) { return fits(space.first(kMu), trial); })) {
      const auto offer = [=](RangeWalk& inner, Count mu) { inner.space().offer({mu, n, {}}); };
      walk.each(kMu, [&](Count mu) { return fits(mu, n); }, 0, {offer, {}, true});
    }
  }

 private:
  static void offer_box(Space& space, const Box& box) {
    const Arguments arguments = spelled(box.sides);
    if (!space.range(kDims).is_any() || !arguments[kMu].is_set() || space.allows(kMu, box.sides[0]))
      space.offer(arguments);
  }

  static Arguments spelled(const std::vector<Count>& sides) {
    if (std::count(sides.begin(), sides.end(), sides[0]) == std::ssize(sides))
      return {sides[0], std::ssize(sides), {}};
    return {{}, {}, sides};
  }
};

}  // namespace

std::shared_ptr<const Family> mesh_family() { return std::make_shared<MeshFamily>(); }

}  // namespace topofront
