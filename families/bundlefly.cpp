// Bundlefly (Lei et al., 2020): the star product of the Slim Fly with the Paley graph on GF(s), which
// joins elements that differ by a square, and f(u) = xi u.
#include <fmt/format.h>

#include "engine/design/family_traits.hpp"
#include "engine/flow/flow_formulas.hpp"
#include "engine/plugin/family.hpp"
#include "families/algebra/star_product.hpp"
#include "families/slimfly.hpp"

namespace topofront {
namespace {

Count bundlefly_degree(Count q, Count s) { return SlimFly::degree_for(q) + (s - 1) / 2; }

class Bundlefly : public StarProduct, public KnowsFlows {
 public:
  Bundlefly(Count q, Count s) : StarProduct(std::make_unique<SlimFly>(q), s, bundlefly_degree(q, s)), q_(q) {}

  /// Multiplying by a square keeps the Paley graph, and commutes with f. As f is not its own inverse, a
  /// symmetry of the Slim Fly carries over only if it keeps the direction of each link, as stretching does.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto& slim_fly = static_cast<const SlimFly&>(outer());
    const Count size = inner_nodes();
    return {[this, size](Count node) { return node - node % size + f(node % size, 2); },
            [&slim_fly, size](Count node) { return slim_fly.stretched(node / size) * size + node % size; }};
  }

  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    // As f keeps 0, the 2q^2 nodes with u = 0 meet the others only by their (s - 1)/2 local links each.
    const Rational out_of_zero = Rational(Wide{4} * q_ * q_) / capacities[0];
    // The Slim Fly's two sides are joined by q^3 s links. A path between the sides takes one of them, and a
    // path to another x on the same side takes two.
    const Rational across = Rational(Wide{inner_nodes()} * (3 * q_ - 2)) / capacities[1];
    return {.least_uniform = std::max(out_of_zero, across)};
  }

 private:
  [[nodiscard]] const FiniteField& field() const {
    return field_.get([&] { return FiniteField(inner_nodes()); });
  }

  void inner_neighbours(Count /*x*/, Count u, std::vector<Link>& out) const override {
    for (Count exponent = 0; exponent < inner_nodes() - 1; exponent += 2)
      out.push_back({field().add(u, field().power(exponent))});
  }

  [[nodiscard]] Count f(Count u, Count power) const override {
    return field().multiply(u, field().power(power));
  }

  Count q_;
  Lazy<FiniteField> field_;
};

class BundleflyFamily : public Family, public HasTraits {
  enum { kQ, kS };

 public:
  BundleflyFamily()
      : Family({.name = "bundlefly",
                .summary = "diameter 3: a Slim Fly whose nodes are Paley graphs",
                .parameters = {{.name = "q", .help = "a prime power", .min = 3},
                               {.name = "s",
                                .help = "nodes of a supernode; a prime power, 1 mod 4",
                                .min = 5,
                                .max = kMaxFieldOrder}},
                .example = "bundlefly:q=3,s=5",
                .default_p = "a third of the degree",
                .link_classes = {"local", "global"}}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.results_version = 1}; }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (const Count s = given[kS].integer_or(5); s % 4 != 1 || characteristic_of(s) == 0) {
      return fmt::format("s = {} is not a prime power that is 1 mod 4; use 5, 9, 13, 17, 25, 29, ...", s);
    }
    return given[kQ].is_set() ? field_objection("q", given[kQ].integer(), 3) : "";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Bundlefly>(arguments[kQ].integer(), arguments[kS].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count q, Count s) {
      return space.admits({.nodes = mul_capped(2, q, q, s), .degree = bundlefly_degree(q, s), .diameter = 2});
    };
    for (const Count q : space.values(kQ, [&](Count trial) { return fits(trial, space.first(kS)); })) {
      for (const Count s : space.values(kS, [&](Count trial) { return fits(q, trial); })) space.offer({q, s});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> bundlefly_family() { return std::make_shared<BundleflyFamily>(); }

}  // namespace topofront
