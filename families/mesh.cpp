// The mesh: mu points along each of n axes, without wrap-around.
#include "engine/family.hpp"
#include "families/product.hpp"

namespace topofront {
namespace {

class MeshFamily : public Family {
  enum { kMu, kN };

 public:
  MeshFamily()
      : Family({.name = "mesh",
                .summary = "a grid without wrap-around",
                .parameters = {{.name = "mu",
                                .help = "points along each side",
                                .min = 2,
                                .searched_from = 3,
                                .alias = "\u03BC"},
                               {.name = "n", .help = "dimensions", .searched_from = 2}},
                .example = "mesh:mu=4,n=3"}) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return make_cube(Line::path, arguments[kMu].integer(), arguments[kN].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count mu, Count n) {
      const Count diameter = mul_capped(mu - 1, n);
      return space.admits({.nodes = pow_capped(mu, n),
                           .degree = n * line_degree(Line::path, mu),
                           .diameter = diameter,
                           .mean_path = diameter / 3});
    };
    for (const Count n : space.values(kN, [&](Count trial) { return fits(space.first(kMu), trial); })) {
      for (const Count mu : space.values(kMu, [&](Count trial) { return fits(trial, n); }))
        space.offer({mu, n});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> mesh_family() { return std::make_shared<MeshFamily>(); }

}  // namespace topofront
