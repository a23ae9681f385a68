// The Dragonfly: g groups, each a clique of a nodes, with t global links between each two groups and
// at most h at a node. A full one has t = 1 and g = a h + 1, and is written with a and h alone.
#include <fmt/format.h>

#include "engine/design/family_traits.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "engine/plugin/lazy.hpp"
#include "families/bounds/port_budget.hpp"
#include "families/bounds/short_paths.hpp"
#include "families/groups/dragonfly_bounds.hpp"
#include "families/groups/dragonfly_space.hpp"
#include "families/groups/group_flows.hpp"
#include "families/groups/optimal_arrangement.hpp"
#include "families/groups/two_hops.hpp"

namespace topofront {
namespace {

class Dragonfly : public Topology, public KnowsMakeup, public KnowsFlows {
 public:
  explicit Dragonfly(const GlobalWiring& wiring)
      : Topology({.nodes = mul_capped(wiring.a, wiring.g),
                  .default_p = wiring.h(),
                  .has_parallel_links = wiring.t > 1}),
        wiring_(wiring) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    const Count first = node - node % wiring_.a;
    const size_t done = out.size();
    out.resize(done + wiring_.a - 1);
    for (Count i = 0; i < wiring_.a - 1; ++i)
      out[done + i] = {first + i + (first + i < node ? 0 : 1), kLocal};
    if (is_optimal()) return optimal().links(node, kGlobal, out);
    wiring_.links(node, kGlobal, out);
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override {
    const Count local = wiring_.a - 1;
    return Degrees{(Wide{nodes()} * local + Wide{wiring_.g} * wiring_.ends()) / 2,
                   local + wiring_.ends() / wiring_.a, local + wiring_.h()};
  }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    const Wide arcs = 2 * degrees()->links;
    if (const auto pairs = wiring_.is_full() ? two_hop_formula(wiring_) : relative_two_hop_pairs(wiring_))
      return PathBounds{ShortPaths(nodes(), arcs, *pairs).paths()};
    return PathBounds{least_dragonfly_paths(wiring_), {3, 3}};
  }

  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override {
    if (!wiring_.is_full()) return {};
    const bool is_found = is_optimal() && !two_hop_formula(wiring_);
    if (is_found) reserve(table_bytes());
    const Wide pairs = is_found ? optimal().two_hop_pairs() : two_hop_pairs(wiring_, reserve);
    return ShortPaths(nodes(), 2 * degrees()->links, pairs).histogram();
  }

  [[nodiscard]] Count table_bytes() const override {
    return is_optimal() ? OptimalArrangement::bytes_for(wiring_.a, wiring_.h()) : 0;
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    if (wiring_.arrangement == Arrangement::absolute || wiring_.arrangement == Arrangement::nautilus)
      return {};
    return {[this](Count node) { return (node + wiring_.a) % nodes(); }};
  }

  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {{"group", node / wiring_.a}, {"index", node % wiring_.a}};
  }

  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const Rational by_groups = group_cut(wiring_, capacities);
    return {0, keeps_copies(wiring_.arrangement) ? std::min(by_groups, CopyCut(wiring_).capacity(capacities))
                                                 : by_groups};
  }

  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    std::vector<Cut> cuts = {Topology::natural_cuts()[0],
                             [a = wiring_.a](Count node) { return node % a < a / 2; }};
    // With even a and t, it is the second.
    if (keeps_copies(wiring_.arrangement) && (wiring_.a % 2 == 1 || wiring_.t % 2 == 1))
      cuts.emplace_back([cut = CopyCut(wiring_)](Count node) { return cut.side(node); });
    return cuts;
  }

  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    const Count a = wiring_.a;
    const Rational between_groups = capacities[kGlobal] * wiring_.t;
    FlowFormulas formulas = flows_between_groups(a, wiring_.g, between_groups);
    // Each pair of groups shares its own global links evenly. A local link then carries one pair's traffic,
    // and a / t for each global link at either end.
    const Rational local =
        a == 1 ? 0 : (Rational(Wide{2} * a * wiring_.h(), wiring_.t) + 1) / capacities[kLocal];
    formulas.uniform = std::max(local, Rational(Wide{a} * a) / between_groups);
    return formulas;
  }

  [[nodiscard]] Makeup makeup() const override {
    return dragonfly_makeup(wiring_.a, {wiring_.g, wiring_.g}, {wiring_.t, wiring_.t});
  }

  [[nodiscard]] Count group(Count node) const override { return node / wiring_.a; }

 private:
  [[nodiscard]] bool is_optimal() const { return wiring_.arrangement == Arrangement::optimal; }
  [[nodiscard]] const OptimalArrangement& optimal() const {
    return optimal_.get([&] { return OptimalArrangement(wiring_.a, wiring_.h()); });
  }

  GlobalWiring wiring_;
  Lazy<OptimalArrangement> optimal_;
};

class DragonflyFamily : public RangedFamily, public HasTraits {
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  DragonflyFamily()
      : RangedFamily(
            {.name = "dragonfly",
             .summary = "cliques of nodes, with global links between every two cliques",
             .parameters =
                 {{.name = "a", .help = "nodes in a group", .searched_from = 2},
                  {.name = "h", .help = "most global links at a node", .role = kOptional},
                  {.name = "g",
                   .help = "groups; a*h + 1 unless given, and freeing it frees t",
                   .searched_from = 2,
                   .role = kOptional},
                  {.name = "t", .help = "links between each two groups; 1 unless given", .role = kOptional},
                  {.name = "arrangement",
                   .help = "which nodes the global links join; absolute unless given, and optimal is "
                           "searched only if named",
                   .role = kOptional,
                   .kind = Parameter::Kind::choice,
                   .choices = {"absolute", "relative", "circulant", "helix", "nautilus", "optimal"}}},
             .example = "dragonfly:a=4,h=2,arrangement=relative",
             .default_p = "h",
             .link_classes = {"local", "global"}}) {}

  [[nodiscard]] FamilyTraits traits() const override { return {.named_only = "optimal"}; }

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (given[kFlyG].integer_or(2) == 1)
      return "one group is a plain clique, with no global links; use g >= 2, or hyperx:dims=A for a clique "
             "of A nodes";
    const Arrangement arrangement = arrangement_of(given);
    const auto odd_h = [](Count h) {
      return fmt::format("the circulant arrangement needs an even h, not {}; change h, or use relative", h);
    };
    if (arrangement == Arrangement::optimal &&
        std::max(given[kFlyA].integer_or(0), given[kFlyG].is_set() ? 0 : given[kFlyH].integer_or(0)) >
            kMaxOptimalSide)
      return kOptimalLimit;
    if (!given[kFlyA].is_set() || !given[kFlyG].is_set()) {
      return arrangement == Arrangement::circulant && given[kFlyH].integer_or(0) % 2 == 1
                 ? odd_h(given[kFlyH].integer())
                 : "";
    }
    const GlobalWiring wiring = wiring_of(given);
    if (wiring.t == 0 || (given[kFlyH].is_set() && wiring.h() > given[kFlyH].integer())) {
      return fmt::format(
          "{} global links at each of {} nodes are too few for these groups and t; raise h, or lower g or t",
          given[kFlyH].str(), wiring.a);
    }
    if (wiring.ends() > kMaxNodes) return "a group would have more than 10^18 global links; lower g or t";
    if (arrangement > Arrangement::relative && !wiring.is_full()) {
      return fmt::format("the {} arrangement needs t = 1 and g = a*h + 1; use absolute or relative",
                         given[kFlyArrangement].text());
    }
    if (arrangement == Arrangement::optimal && wiring.h() > kMaxOptimalSide) return kOptimalLimit;
    return arrangement == Arrangement::circulant && wiring.h() % 2 == 1 ? odd_h(wiring.h()) : "";
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    if (!given[kFlyG].is_set() && (!given[kFlyH].is_set() || given[kFlyT].integer_or(1) != 1)) {
      throw InputError(fmt::format("dragonfly needs a and h, as in {}, or else a, g and t", info().example));
    }
    const Argument& word =
        given[kFlyArrangement].is_set() ? given[kFlyArrangement] : Argument(std::string("absolute"));
    if (!given[kFlyG].is_set()) return {given[kFlyA], given[kFlyH], {}, {}, word};
    const GlobalWiring wiring = wiring_of(given);
    if (wiring.is_full()) return {wiring.a, wiring.h(), {}, {}, word};
    return {wiring.a, {}, wiring.g, wiring.t, word};
  }

  [[nodiscard]] Arguments implied(Arguments arguments) const override {
    const GlobalWiring wiring = wiring_of(arguments);
    return {wiring.a, wiring.h(), wiring.g, wiring.t, arguments[kFlyArrangement]};
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    return std::make_unique<Dragonfly>(wiring_of(arguments));
  }

  void enumerate_ranges(RangeWalk& walk) const override { each_dragonfly(walk, traits().named_only); }

 private:
  [[nodiscard]] Arrangement arrangement_of(const Arguments& given) const {
    if (!given[kFlyArrangement].is_set()) return Arrangement::absolute;
    const auto& words = info().parameters[kFlyArrangement].choices;
    return static_cast<Arrangement>(std::find(words.begin(), words.end(), given[kFlyArrangement].text()) -
                                    words.begin());
  }

  /// Needs a, and h or g.
  [[nodiscard]] GlobalWiring wiring_of(const Arguments& given) const {
    const Count a = given[kFlyA].integer();
    const Count ports = mul_capped(a, given[kFlyH].integer_or(1));
    const Count g = given[kFlyG].integer_or(add_capped(ports, 1));
    return {a, g,
            given[kFlyT].integer_or(given[kFlyH].is_set() && given[kFlyG].is_set() ? ports / (g - 1) : 1),
            arrangement_of(given)};
  }
};

}  // namespace

std::shared_ptr<const Family> dragonfly_family() { return std::make_shared<DragonflyFamily>(); }

}  // namespace topofront
