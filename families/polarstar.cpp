// PolarStar (Lakhotia et al., 2024): the star product of the PolarFly graph, its self-orthogonal
// points counting as loops, with the inductive quad graph of degree d, where f swaps 2i and 2i + 1.
//
// The quad graph of degree 0 is two lone nodes, and that of degree 3 is one block of eight. Each
// further block adds 4: its nodes 0 to 3 join every earlier even node, and 4 to 7 every earlier odd one.
#include <fmt/format.h>

#include "engine/plugin/family.hpp"
#include "families/algebra/star_product.hpp"
#include "families/polarfly.hpp"

namespace topofront {
namespace {

constexpr std::array<std::array<Count, 3>, 8> kQuadBlock = {
    {{2, 4, 7}, {2, 4, 7}, {0, 1, 5}, {5, 6, 7}, {0, 1, 6}, {2, 3, 6}, {3, 4, 5}, {0, 1, 3}}};

class PolarStar : public StarProduct {
 public:
  PolarStar(Count q, Count d) : StarProduct(std::make_unique<PolarFly>(q), 2 * d + 2, q + 1 + d) {}

  /// f is its own inverse, so the direction of a link does not matter, and the plane's symmetries carry over.
  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    std::vector<Symmetry> symmetries = outer().symmetries();
    for (Symmetry& symmetry : symmetries) {
      symmetry = [on_plane = symmetry, size = inner_nodes()](Count node) {
        return on_plane(node / size) * size + node % size;
      };
    }
    return symmetries;
  }

 private:
  void inner_neighbours(Count x, Count u, std::vector<Link>& out) const override {
    if (static_cast<const PolarFly&>(outer()).is_self_orthogonal(x)) out.push_back({f(u, 1)});
    const Count lone = inner_nodes() % 8;
    Count later = lone;
    if (u >= lone) {
      const Count place = (u - lone) % 8;
      for (const Count other : kQuadBlock[place]) out.push_back({u - place + other});
      for (Count earlier = place / 4; earlier < u - place; earlier += 2) out.push_back({earlier});
      later = u - place + 8;
    }
    for (; later < inner_nodes(); later += 8) {
      for (Count i = 0; i < 4; ++i) out.push_back({later + u % 2 * 4 + i});
    }
  }

  [[nodiscard]] Count f(Count u, Count /*power*/) const override { return u ^ 1; }
};

class PolarStarFamily : public Family {
  enum { kQ, kD };

 public:
  PolarStarFamily()
      : Family({.name = "polarstar",
                .summary = "diameter 3: a PolarFly whose nodes are supernodes of 2d + 2",
                .parameters = {{.name = "q", .help = "a prime power", .min = 2},
                               {.name = "d",
                                .help = "links at a node within its supernode; 0 or 3 mod 4",
                                .min = 0}},
                .example = "polarstar:q=3,d=4",
                .default_p = "a third of the degree",
                .link_classes = {"local", "global"}}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (const Count d = given[kD].integer_or(0); d % 4 == 1 || d % 4 == 2)
      return fmt::format("d = {} is not 0 or 3 mod 4; use {} or {}", d, d / 4 * 4, d / 4 * 4 + 3);
    return given[kQ].is_set() ? field_objection("q", given[kQ].integer(), 2) : "";
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<PolarStar>(arguments[kQ].integer(), arguments[kD].integer());
  }

  void enumerate(Space& space) const override {
    const auto fits = [&](Count q, Count d) {
      return space.admits(
          {.nodes = mul_capped(PolarFly::nodes_for(q), 2 * d + 2), .degree = q + 1 + d, .diameter = 2});
    };
    for (const Count q : space.values(kQ, [&](Count trial) { return fits(trial, space.first(kD)); })) {
      for (const Count d : space.values(kD, [&](Count trial) { return fits(q, trial); })) space.offer({q, d});
    }
  }
};

}  // namespace

std::shared_ptr<const Family> polarstar_family() { return std::make_shared<PolarStarFamily>(); }

}  // namespace topofront
