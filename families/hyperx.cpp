// HyperX (Ahn et al., 2009): a clique along each side, with `trunks` parallel links.
#include <algorithm>

#include "families/products/sides.hpp"

namespace topofront {
namespace {

class HyperXFamily : public RangedFamily {
  enum { kDims, kTrunks, kN };
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  HyperXFamily()
      : RangedFamily(
            {.name = "hyperx",
             .summary = "a grid with a clique along each side",
             .parameters =
                 {dims_parameter(Parameter::Role::required),
                  {.name = "trunks",
                   .help = "parallel links along each side; 1 unless given",
                   .max = 1'000'000,
                   .role = kOptional,
                   .kind = Parameter::Kind::list},
                  {.name = "n", .help = "dimensions, for a search", .searched_to = 4, .role = kOptional}},
             .example = "hyperx:dims=6x4,trunks=1x2",
             .default_p = "half the least product of a side and its trunks"}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    return box_objection(given[kDims], given[kN], given[kTrunks]);
  }
  [[nodiscard]] Arguments canonical(Arguments given) const override { return spelled(box_of(given)); }
  [[nodiscard]] Arguments listed(Arguments given) const override { return spelled(box_of(given).sorted()); }

  [[nodiscard]] Arguments implied(Arguments given) const override {
    const Box box = box_of(given);
    return {box.sides, box.trunks, box.dimension()};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    Box box = box_of(arguments);
    Count narrowest = kUnbounded;
    for (size_t i = 0; i < box.sides.size(); ++i) {
      if (box.sides[i] > 1) narrowest = std::min(narrowest, mul_capped(box.sides[i], box.trunks[i]));
    }
    return std::make_unique<Product>(Line::clique, std::move(box.sides), std::move(box.trunks),
                                     narrowest / 2);
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    each_box(walk, {Line::clique, kDims, kN, kTrunks}, [](Space& space, const Box& box) {
      space.offer({box.sides, box.trunks_argument(), {}});
    });
  }

 private:
  static Box box_of(const Arguments& given) { return Box::of(given[kDims], given[kTrunks]); }
  static Arguments spelled(const Box& box) { return {box.sides, box.trunks_argument(), {}}; }
};

}  // namespace

std::shared_ptr<const Family> hyperx_family() { return std::make_shared<HyperXFamily>(); }

}  // namespace topofront
