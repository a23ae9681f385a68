// The Dragonfly: g groups, each a clique of a nodes, with t global links between each two groups and
// at most h at a node. A full one has t = 1 and g = a h + 1, and is written with a and h alone.
#include <fmt/format.h>

#include "engine/family.hpp"
#include "families/arrangement.hpp"
#include "families/short_paths.hpp"
#include "families/two_hops.hpp"

namespace topofront {
namespace {

enum DragonflyLink { kLocal, kGlobal };

class Dragonfly : public Topology {
 public:
  explicit Dragonfly(const GlobalWiring& wiring)
      : Topology({.nodes = mul_capped(wiring.a, wiring.g),
                  .default_p = wiring.h(),
                  .has_parallel_links = wiring.t > 1}),
        wiring_(wiring) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const Count first = node - node % wiring_.a;
    for (Count other = first; other < first + wiring_.a; ++other) {
      if (other != node) out.push_back({other, kLocal});
    }
    wiring_.links(node, kGlobal, out);
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override {
    const Count local = wiring_.a - 1;
    return Degrees{(Wide{nodes()} * local + Wide{wiring_.g} * wiring_.ends()) / 2,
                   local + wiring_.ends() / wiring_.a, local + wiring_.h()};
  }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    const Wide arcs = 2 * degrees()->links;
    if (const auto pairs = wiring_.is_full() ? two_hop_formula(wiring_) : std::nullopt)
      return PathBounds{ShortPaths(nodes(), arcs, *pairs).paths()};
    // At best, no two paths of two hops share both ends.
    const Wide global_arcs = Wide{wiring_.g} * wiring_.ends();
    const Wide onward = 2 * (wiring_.a - 1) + wiring_.h() - 1;
    Wide most_at_two = 0;
    if (__builtin_mul_overflow(global_arcs, onward, &most_at_two)) most_at_two = Wide{nodes()} * nodes();
    return PathBounds{ShortPaths(nodes(), arcs, most_at_two).paths(), {3, 3}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    if (!wiring_.is_full()) return {};
    return ShortPaths(nodes(), 2 * degrees()->links, two_hop_pairs(wiring_, reserve)).histogram();
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    if (wiring_.arrangement == Arrangement::absolute || wiring_.arrangement == Arrangement::nautilus)
      return {};
    return {[this](Count node) { return (node + wiring_.a) % nodes(); }};
  }

  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {{"group", node / wiring_.a}, {"index", node % wiring_.a}};
  }

  /// Half of the groups; of an odd number, the middle one is split.
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const auto [a, g, t, arrangement] = wiring_;
    Rational cut = capacities[kGlobal] * (Wide{g / 2} * (g / 2) * t);
    if (g % 2 == 1)
      cut = cut + capacities[kGlobal] * wiring_.ends() + capacities[kLocal] * (Wide{a / 2} * (a - a / 2));
    return {0, cut};
  }

  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    return {Topology::natural_cuts()[0], [a = wiring_.a](Count node) { return node % a < a / 2; }};
  }

  [[nodiscard]] Count group(Count node) const override { return node / wiring_.a; }

 private:
  GlobalWiring wiring_;
};

class DragonflyFamily : public Family {
  enum { kA, kH, kG, kT, kArrangement };
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  DragonflyFamily()
      : Family({.name = "dragonfly",
                .summary = "cliques of nodes, with global links between every two cliques",
                .parameters = {{.name = "a", .help = "nodes in a group", .searched_from = 2},
                               {.name = "h", .help = "most global links at a node", .role = kOptional},
                               {.name = "g",
                                .help = "groups; a*h + 1 unless given, and freeing it frees t",
                                .searched_from = 2,
                                .role = kOptional},
                               {.name = "t",
                                .help = "links between each two groups; 1 unless given",
                                .role = kOptional},
                               {.name = "arrangement",
                                .help = "which nodes the global links join; absolute unless given",
                                .role = kOptional,
                                .kind = Parameter::Kind::choice,
                                .choices = {"absolute", "relative", "circulant", "helix", "nautilus"}}},
                .example = "dragonfly:a=4,h=2,arrangement=relative",
                .default_p = "h",
                .link_classes = {"local", "global"}}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (given[kG].integer_or(2) == 1)
      return "one group is a plain clique, with no global links; use g >= 2, or hyperx:dims=A for a clique "
             "of A nodes";
    const Arrangement arrangement = arrangement_of(given);
    const auto odd_h = [](Count h) {
      return fmt::format("the circulant arrangement needs an even h, not {}; change h, or use relative", h);
    };
    if (!given[kA].is_set() || !given[kG].is_set()) {
      return arrangement == Arrangement::circulant && given[kH].integer_or(0) % 2 == 1
                 ? odd_h(given[kH].integer())
                 : "";
    }
    const GlobalWiring wiring = wiring_of(given);
    if (wiring.t == 0 || (given[kH].is_set() && wiring.h() > given[kH].integer())) {
      return fmt::format(
          "{} global links at each of {} nodes are too few for these groups and t; raise h, or lower g or t",
          given[kH].str(), wiring.a);
    }
    if (wiring.ends() > kMaxNodes) return "a group would have more than 10^18 global links; lower g or t";
    if (arrangement > Arrangement::relative && !wiring.is_full()) {
      return fmt::format("the {} arrangement needs t = 1 and g = a*h + 1; use absolute or relative",
                         given[kArrangement].text());
    }
    return arrangement == Arrangement::circulant && wiring.h() % 2 == 1 ? odd_h(wiring.h()) : "";
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    if (!given[kG].is_set() && (!given[kH].is_set() || given[kT].integer_or(1) != 1)) {
      throw InputError(fmt::format("dragonfly needs a and h, as in {}, or else a, g and t", info().example));
    }
    const Argument& word =
        given[kArrangement].is_set() ? given[kArrangement] : Argument(std::string("absolute"));
    if (!given[kG].is_set()) return {given[kA], given[kH], {}, {}, word};
    const GlobalWiring wiring = wiring_of(given);
    if (wiring.is_full()) return {wiring.a, wiring.h(), {}, {}, word};
    return {wiring.a, {}, wiring.g, wiring.t, word};
  }

  [[nodiscard]] Arguments implied(Arguments arguments) const override {
    const GlobalWiring wiring = wiring_of(arguments);
    return {wiring.a, wiring.h(), wiring.g, wiring.t, arguments[kArrangement]};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Dragonfly>(wiring_of(arguments));
  }

  void enumerate(Space& space) const override {
    if (space.range(kG).is_set() || (space.range(kT).is_set() && space.range(kT).single() != Argument(1)))
      return enumerate_any_groups(space);
    const std::vector<std::string> words = space.choices(kArrangement);
    const auto fits = [&](Count a, Count h) {
      return space.admits({.nodes = mul_capped(a, add_capped(mul_capped(a, h), 1)), .degree = a - 1 + h});
    };
    for (const Count a : space.values(kA, [&](Count trial) { return fits(trial, space.first(kH)); })) {
      for (const Count h : space.values(kH, [&](Count trial) { return fits(a, trial); })) {
        for (const std::string& word : words) space.offer({a, h, {}, {}, word});
      }
    }
  }

 private:
  [[nodiscard]] Arrangement arrangement_of(const Arguments& given) const {
    if (!given[kArrangement].is_set()) return Arrangement::absolute;
    const auto& words = info().parameters[kArrangement].choices;
    return static_cast<Arrangement>(std::find(words.begin(), words.end(), given[kArrangement].text()) -
                                    words.begin());
  }

  /// Needs a, and h or g.
  [[nodiscard]] GlobalWiring wiring_of(const Arguments& given) const {
    const Count a = given[kA].integer();
    const Count ports = mul_capped(a, given[kH].integer_or(1));
    const Count g = given[kG].integer_or(add_capped(ports, 1));
    return {a, g, given[kT].integer_or(given[kH].is_set() && given[kG].is_set() ? ports / (g - 1) : 1),
            arrangement_of(given)};
  }

  void enumerate_any_groups(Space& space) const {
    const std::vector<std::string> words = space.choices(kArrangement);
    const Count most_h = space.range(kH).last(info().parameters[kH]);
    // One h and one g name the t that uses those ports best, as they do in a design's name.
    const bool t_follows =
        space.range(kH).single().is_set() && space.range(kG).single().is_set() && !space.range(kT).is_set();
    const auto fits = [&](Count a, Count g, Count t) {
      const Count ends = mul_capped(t, std::max<Count>(g - 1, 1));
      const Count h = ends == kUnbounded ? ends : ceil_div(ends, a);
      return h <= most_h && space.admits({.nodes = mul_capped(a, g), .degree = add_capped(a - 1, h)});
    };
    const auto fits_a = [&](Count a) {
      return space.admits({.nodes = mul_capped(a, space.first(kG)), .degree = a});
    };
    for (const Count a : space.values(kA, fits_a)) {
      const Count least_g = std::max<Count>(2, ceil_div(space.envelope().nodes.min, a));
      for (const Count g : space.values(
               kG, [&](Count trial) { return fits(a, trial, space.first(kT)); }, least_g)) {
        for (const Count t : space.values(kT, [&](Count trial) { return fits(a, g, trial); })) {
          const GlobalWiring wiring{a, g, t, Arrangement::absolute};
          if (!space.can_serve(mul_capped(a, g), a - 1 + wiring.h())) break;
          if (t_follows ? t == mul_capped(a, most_h) / (g - 1) : space.allows(kH, wiring.h()))
            offer_arrangements(space, wiring, words);
        }
      }
    }
  }

  static void offer_arrangements(Space& space, const GlobalWiring& wiring,
                                 const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      if (wiring.is_full()) {
        space.offer({wiring.a, wiring.h(), {}, {}, word});
      } else if (word == "absolute" || word == "relative") {
        space.offer({wiring.a, {}, wiring.g, wiring.t, word});
      }
    }
  }
};

}  // namespace

std::shared_ptr<const Family> dragonfly_family() { return std::make_shared<DragonflyFamily>(); }

}  // namespace topofront
