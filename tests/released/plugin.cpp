// A prism: two rings joined by rungs. It overrides every function of the version 1 interface, and calls
// into the program for ranges, spaces and fractions, so that a change to any of their layouts shows.
#include <topofront/plugin.hpp>

namespace {

using namespace topofront;

class Prism : public Topology {
 public:
  explicit Prism(Count ring) : Topology({.nodes = mul_capped(2, ring), .default_p = 2}), ring_(ring) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    for (const Count step : {-1, 1}) out.push_back({turned(node, step), 0});
    out.push_back({(node + ring_) % nodes(), 1});
  }
  [[nodiscard]] std::optional<Degrees> degrees() const override { return Degrees::regular(nodes(), 3); }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return PathBounds{{ring_ / 2 + 1, (Rational(Wide{ring_} * ring_ / 4) * 2 + ring_) / (nodes() - 1)}};
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    reserve(ring_ * 16);
    return pairs_.get([&] {
      Histogram pairs(ring_ / 2 + 2);
      for (Count x = 0; x < ring_; ++x) {
        for (const Count rung : {0, 1}) pairs[std::min(x, ring_ - x) + rung] += nodes();
      }
      return pairs;
    });
  }
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    return {[this](Count node) { return turned(node, 1); }};
  }
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    return {0, capacities[1] * ring_};
  }
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    return {[this](Count node) { return node < ring_; }};
  }
  [[nodiscard]] Count group(Count node) const override { return node % ring_; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {{"side", node / ring_}, {"place", node % ring_}};
  }
  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  [[nodiscard]] Count table_bytes() const override { return ring_ * 16; }
  [[nodiscard]] std::span<const Count> attached() const override { return {}; }
  [[nodiscard]] std::vector<std::string> notes() const override {
    return {"half a ring is " + Rational(ring_, 2).str()};
  }

 private:
  [[nodiscard]] Count turned(Count node, Count step) const {
    return node / ring_ * ring_ + modulo(node + step, ring_);
  }

  Count ring_;
  Lazy<Histogram> pairs_;
};

class PrismFamily : public Family {
  enum { kRing, kFinish };

 public:
  PrismFamily()
      : Family({.name = FAMILY_NAME,
                .summary = "two rings joined by rungs",
                .parameters = {{.name = "ring", .help = "nodes in a ring", .min = 3},
                               {.name = "finish",
                                .help = "changes nothing but the name",
                                .role = Parameter::Role::optional,
                                .kind = Parameter::Kind::choice,
                                .choices = {"matt"}}},
                .example = FAMILY_NAME ":ring=5",
                .default_p = "2",
                .link_classes = {"rim", "rung"}}) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Prism>(arguments[kRing].integer());
  }
  [[nodiscard]] std::string objection(const Arguments& given) const override {
    return given[kRing].integer_or(3) == 13 ? "ring = " + given[kRing].str() + " is not sold" : "";
  }
  [[nodiscard]] Arguments canonical(Arguments given) const override { return {given[kRing], {}}; }
  [[nodiscard]] Arguments listed(Arguments given) const override { return given; }
  [[nodiscard]] Arguments implied(Arguments given) const override {
    return {given[kRing], std::string("matt")};
  }

  void enumerate(Space& space) const override {
    if (space.selection().p.is_set()) space.note("prism: p is free");
    const auto fits = [&](Count ring) { return space.admits({.nodes = mul_capped(2, ring), .degree = 3}); };
    const Count from = std::max(space.first(kRing), space.envelope().nodes.min / 2);
    for (const Count ring : space.values(kRing, fits, from)) {
      space.step();
      const std::vector<Count> ps = space.p_values(2, 3, 2 * ring);
      if (!ps.empty() && space.allows(kRing, ring) && space.can_serve(2 * ring, 3) &&
          space.choices(kFinish).size() == 1)
        space.offer({ring, {}}, {ps.front(), ps.back()});
    }
  }
};

}  // namespace

TOPOFRONT_PLUGIN(PrismFamily)
