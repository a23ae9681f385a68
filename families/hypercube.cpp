// The n-cube: a mesh with two points a side.
#include "engine/plugin/family.hpp"
#include "families/products/product.hpp"

namespace topofront {
namespace {

class HypercubeFamily : public Family {
 public:
  HypercubeFamily()
      : Family({.name = "hypercube",
                .summary = "2^n nodes, joined where their numbers differ in one bit",
                .parameters = {{.name = "n", .help = "dimensions", .searched_from = 2}},
                .example = "hypercube:n=6"}) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return make_cube(2, arguments[0].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count n) {
      return space.admits({.nodes = pow_capped(2, n), .degree = n, .diameter = n, .mean_path = n / 2});
    };
    for (const Count n : space.values(0, fits)) space.offer({n});
  }
};

}  // namespace

std::shared_ptr<const Family> hypercube_family() { return std::make_shared<HypercubeFamily>(); }

}  // namespace topofront
