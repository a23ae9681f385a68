// One switch with all the endpoints. In rails or planes, it is the whole fabric of a small cluster.
#include "engine/design/family_traits.hpp"

namespace topofront {
namespace {

class SingleSwitch : public Topology {
 public:
  explicit SingleSwitch(Count ports) : Topology({.nodes = 1, .default_p = ports}) {}

  void neighbours(Count /*node*/, std::vector<Link>& /*out*/) const override {}
  [[nodiscard]] std::optional<Degrees> degrees() const override { return Degrees{0, 0, 0, 0}; }
};

class SingleFamily : public Family, public HasTraits {
 public:
  SingleFamily()
      : Family({.name = "single",
                .summary = "one switch; it joins its endpoints without any link",
                .parameters = {{.name = "n", .help = "endpoints", .min = 1, .max = 4096}},
                .example = "single:n=64",
                .default_p = "n"}) {}

  [[nodiscard]] FamilyTraits traits() const override {
    return {.is_late = true, .needs_hardware = true, .is_one_switch = true};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<SingleSwitch>(arguments[0].integer());
  }

  void enumerate(Space& space) const override {
    const Envelope& envelope = space.envelope();
    if (envelope.nodes.min > 1 || envelope.links.min > 0) return;
    const auto fits = [&](Count n) { return n <= std::min(envelope.endpoints.max, envelope.max_radix); };
    for (const Count n : space.values(0, fits)) {
      if (n >= envelope.endpoints.min) space.offer({n}, {n, n});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> single_family() { return std::make_shared<SingleFamily>(); }

}  // namespace topofront
