#include "engine/conformance/conformance.hpp"

#include "engine/base/text.hpp"
#include "tests/support/support.hpp"

namespace topofront::test {
namespace {

enum class Flaw { none, one_way, loop, degrees, mean, histogram, symmetry, misses, repeats };

class FlawedRing : public Topology {
 public:
  FlawedRing(Count n, Flaw flaw) : Topology({.nodes = n}), flaw_(flaw) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    out.push_back({(node + 1) % nodes()});
    out.push_back({flaw_ == Flaw::loop ? node : modulo(node + (flaw_ == Flaw::one_way ? 2 : -1), nodes())});
  }
  [[nodiscard]] std::optional<Degrees> degrees() const override {
    return Degrees::regular(nodes(), flaw_ == Flaw::degrees ? 4 : 2);
  }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return PathBounds{
        {nodes() / 2, Rational(nodes() * nodes() / 4, flaw_ == Flaw::mean ? nodes() : nodes() - 1)}};
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    if (flaw_ != Flaw::histogram) return {};
    return Histogram{nodes()};
  }
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    return {[this](Count node) {
      return flaw_ == Flaw::symmetry ? (node < 2 ? 1 - node : node) : (node + 1) % nodes();
    }};
  }

 private:
  Flaw flaw_;
};

class FlawedFamily : public Family {
 public:
  explicit FlawedFamily(Flaw flaw)
      : Family({.name = "ring", .parameters = {{.name = "n", .min = 3}}}), flaw_(flaw) {}

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<FlawedRing>(arguments[0].integer(), flaw_);
  }
  void enumerate(Space& space) const override {
    const auto fits = [&](Count n) {
      return space.admits({.nodes = n, .degree = 2, .diameter = flaw_ == Flaw::misses ? n - 1 : n / 2});
    };
    for (const Count n : space.values(0, fits)) space.offer({n});
    if (flaw_ == Flaw::repeats) space.offer({Count{3}});
  }

 private:
  Flaw flaw_;
};

}  // namespace

TEST_CASE("every registered family conforms") {
  for (const auto& family : registry().families()) {
    if (takes_path(*family)) continue;  // its designs are files, which the readers' tests check
    INFO(family->name());
    const Conformance result = check_family(family);
    CHECK(join(result.failures, "\n").empty());
    CHECK(result.designs >= 3);
    CHECK(result.listings >= 1);
    CHECK(join(check_shape(design(family->info().example).shape), "\n").empty());
  }
}

TEST_CASE("the conformance checks catch each kind of mistake") {
  CHECK(check_family(std::make_shared<FlawedFamily>(Flaw::none)).failures.empty());
  const auto [flaw, words] = GENERATE(table<Flaw, std::string>({{Flaw::one_way, "not mutual"},
                                                                {Flaw::loop, "not another of its"},
                                                                {Flaw::degrees, "degrees()"},
                                                                {Flaw::mean, "path_bounds()"},
                                                                {Flaw::histogram, "histogram()"},
                                                                {Flaw::symmetry, "symmetry 0"},
                                                                {Flaw::misses, "misses"},
                                                                {Flaw::repeats, "twice"}}));
  CHECK_THAT(join(check_family(std::make_shared<FlawedFamily>(flaw)).failures, "\n"), Contains(words));
}

}  // namespace topofront::test
