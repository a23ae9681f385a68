// The torus: a mesh whose sides wrap around. A side of 2 is one link, and a side of 1 none.
#include "families/products/sides.hpp"

namespace topofront {
namespace {

class TorusFamily : public RangedFamily {
  enum { kDims, kN };

 public:
  TorusFamily()
      : RangedFamily({.name = "torus",
                      .summary =
                          "a grid with wrap-around; unless dims is freed, sides start at 3 and the longest "
                          "is at most twice the shortest",
                      .parameters = {dims_parameter(Parameter::Role::required),
                                     {.name = "n",
                                      .help = "dimensions, for a search",
                                      .searched_from = 2,
                                      .searched_to = 6,
                                      .role = Parameter::Role::optional}},
                      .example = "torus:dims=8x8x4"}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    return box_objection(given[kDims], given[kN]);
  }
  [[nodiscard]] Arguments canonical(Arguments given) const override { return {given[kDims], {}}; }
  [[nodiscard]] Arguments implied(Arguments given) const override {
    return {given[kDims], Box::of(given[kDims]).dimension()};
  }
  [[nodiscard]] Arguments listed(Arguments given) const override {
    return {Box::of(given[kDims]).sorted().sides, {}};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Product>(Line::ring, arguments[kDims].list());
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    const bool freed = walk.space().range(kDims).is_set();
    each_box(walk,
             {.line = Line::ring,
              .dims = kDims,
              .n = kN,
              .least_side = freed ? 2 : 3,
              .most_aspect = freed ? kUnbounded : 2},
             [](Space& space, const Box& box) {
               space.offer({box.sides, {}});
             });
  }
};

}  // namespace

std::shared_ptr<const Family> torus_family() { return std::make_shared<TorusFamily>(); }

}  // namespace topofront
