// Megafly, or Dragonfly+ (Flajslik et al.; Shpiner et al.). A group has k/2 leaves, each joined to all
// of its `uplinks` spines. The spines' other k/2 ports hold t links to every other group, in the
// Dragonfly's relative arrangement. The leaves are numbered first, group by group, then the spines.
#include <algorithm>

#include "engine/hardware/bill_bounds.hpp"
#include "families/bounds/port_budget.hpp"
#include "families/bounds/short_paths.hpp"
#include "families/groups/arrangement.hpp"
#include "families/groups/group_flows.hpp"
#include "families/trees/leaf_switch.hpp"

namespace topofront {
namespace {

enum MegaflyLink { kLocalLink, kGlobalLink };

/// With at least so many spines in a group, groups, and global link ends in a group and at a spine.
Makeup megafly_makeup(Count leaves, Count spines, Count groups, Count ends, Count ends_at_spine) {
  // A spine's ends go round the other groups in turn, so none gets more than twice the least.
  const Wide local = Wide{leaves} * groups * spines;
  return {.hosts = {leaves * groups, spines},
          .others = {Makeup::Tier{spines * groups, leaves + ends_at_spine, local + Wide{groups} * ends}},
          .fans = {Makeup::Fan{local, leaves},
                   Makeup::Fan{Wide{groups} * ends / 2, std::min(ends_at_spine, (groups - 1) / 2), leaves}}};
}

/// Unless t is given, the global ports are as full as they can be.
RangeBounds megafly_bounds(const RangeWalk& walk, Count half, const Interval& uplinks, const Interval& groups,
                           bool fills_ports) {
  const Count ports = uplinks.min * half;
  const Count ends = std::max(groups.min - 1, fills_ports ? std::max(ports / 2, ports - groups.max + 2) : 0);
  const Count ends_at_spine = std::max(ends / uplinks.max, fills_ports ? half / 2 : 0);
  const Interval hosts{half * groups.min, half * groups.max};
  // Half of the groups, and of an odd number half of one group's leaves. For each host, this shrinks as
  // groups grow.
  const Rational per_leaf = walk.capacities()[kLocalLink] * uplinks.max;
  const Rational by_groups =
      walk.capacities()[kGlobalLink] * Rational(Wide{uplinks.max} * half * (groups.min + 2), 4) +
      per_leaf * Rational(half, 2);
  return {.nodes = {(half + uplinks.min) * groups.min, (half + uplinks.max) * groups.max},
          .hosts = hosts,
          .links = {hosts.min * uplinks.min + groups.min * ends / 2, hosts.max * uplinks.max * 3 / 2},
          .degree = half + std::max<Count>(1, ends_at_spine),
          .host_degree = uplinks.min,
          .paths = {3, Rational(3 * (hosts.min - 1) - (half - 1), hosts.min - 1)},
          .cut_per_host = std::min(per_leaf, by_groups * Rational(2, hosts.min - 1)),
          .p = {1, 2 * half - uplinks.min},
          .default_p = uplinks,
          .makeup = megafly_makeup(half, uplinks.min, groups.min, ends, ends_at_spine)};
}

class Megafly : public Topology, public KnowsMakeup, public KnowsFlows {
 public:
  Megafly(Count leaves, const GlobalWiring& spines)
      : Topology({.nodes = (leaves + spines.a) * spines.g,
                  .default_p = spines.a,
                  .hosts = leaves * spines.g,
                  .has_parallel_links = spines.t > 1}),
        leaves_(leaves),
        spines_(spines) {}

  void neighbours(Count node, std::vector<Link>& out) const override {
    if (node < hosts()) {
      for (Count spine = 0; spine < spines_.a; ++spine)
        out.push_back({hosts() + node / leaves_ * spines_.a + spine, kLocalLink});
      return;
    }
    for (Count leaf = 0; leaf < leaves_; ++leaf)
      out.push_back({(node - hosts()) / spines_.a * leaves_ + leaf, kLocalLink});
    const size_t local = out.size();
    spines_.links(node - hosts(), kGlobalLink, out);
    for (size_t i = local; i < out.size(); ++i) out[i].to += hosts();
  }

  [[nodiscard]] std::optional<Degrees> degrees() const override {
    return Degrees{Wide{hosts()} * spines_.a + Wide{spines_.g} * spines_.ends() / 2, spines_.a,
                   leaves_ + spines_.h(), spines_.a};
  }

  [[nodiscard]] std::optional<PathBounds> path_bounds() const override {
    return PathBounds{distances().paths()};
  }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    return distances().histogram();
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const override {
    const auto next_group = [this](Count node) {
      return node < hosts() ? (node + leaves_) % hosts()
                            : hosts() + (node - hosts() + spines_.a) % (nodes() - hosts());
    };
    const auto next_leaf = [this](Count node) { return node < leaves_ ? (node + 1) % leaves_ : node; };
    return {next_group, next_leaf};
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::levels; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    const bool is_leaf = node < hosts();
    const Count place = is_leaf ? node : node - hosts();
    const Count size = is_leaf ? leaves_ : spines_.a;
    return {{"level", Count{is_leaf ? 0 : 1}}, {"group", place / size}, {"index", place % size}};
  }

  [[nodiscard]] Count group(Count node) const override {
    return node < hosts() ? node / leaves_ : (node - hosts()) / spines_.a;
  }

  /// Half of the leaves, alone or with the spines of their whole groups.
  [[nodiscard]] std::vector<Cut> natural_cuts() const override {
    return {Topology::natural_cuts()[0],
            [this](Count node) { return node < hosts() ? node < hosts() / 2 : group(node) < spines_.g / 2; }};
  }

  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override {
    const Count groups = spines_.g / 2;
    const Rational per_leaf = capacities[kLocalLink] * spines_.a;
    const Rational by_groups = capacities[kGlobalLink] * (groups * (spines_.g - groups) * spines_.t) +
                               per_leaf * (hosts() / 2 - groups * leaves_);
    return {0, std::min(by_groups, per_leaf * (hosts() / 2))};
  }

  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    FlowFormulas formulas = flows_between_groups(leaves_, spines_.g, capacities[kGlobalLink] * spines_.t);
    formulas.cuts.push_back({1, capacities[kLocalLink] * spines_.a});
    return formulas;
  }

  [[nodiscard]] Makeup makeup() const override {
    return megafly_makeup(leaves_, spines_.a, spines_.g, spines_.ends(), spines_.ends() / spines_.a);
  }

 private:
  /// Two hops within a group, and three between groups.
  [[nodiscard]] ShortPaths distances() const { return {hosts(), 0, Wide{hosts()} * (leaves_ - 1)}; }

  Count leaves_;  // in a group
  GlobalWiring spines_;
};

class MegaflyFamily : public RangedFamily {
  enum { kK, kGroups, kUplinks, kT };
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  MegaflyFamily()
      : RangedFamily({.name = "megafly",
                      .summary =
                          "Dragonfly+: each group is a two-level tree of k-port switches; only its leaves "
                          "host endpoints",
                      .parameters = {ports_parameter(),
                                     {.name = "groups",
                                      .help = "groups; as many as the global ports allow unless given",
                                      .min = 2,
                                      .role = kOptional},
                                     uplinks_parameter(),
                                     {.name = "t",
                                      .help = "links between each two groups; as many as fit unless given",
                                      .role = kOptional}},
                      .example = "megafly:k=8,groups=5",
                      .default_p = "uplinks",
                      .link_classes = {"local", "global"}}) {}

  [[nodiscard]] std::string objection(const Arguments& given) const override {
    if (std::string why = leaf_objection(given[kK], given[kUplinks]); !why.empty() || !given[kK].is_set())
      return why;
    const Count ports = global_ports(given);
    if (mul_capped(given[kGroups].integer_or(2) - 1, given[kT].integer_or(1)) <= ports) return "";
    return fmt::format(
        "a group has {} global ports, too few for t links to each other group; lower groups or t", ports);
  }

  [[nodiscard]] Arguments implied(Arguments given) const override {
    const Count ports = global_ports(given);
    const Count groups = given[kGroups].integer_or(ports / given[kT].integer_or(1) + 1);
    return {given[kK], groups, given[kUplinks].integer_or(given[kK].integer() / 2),
            given[kT].integer_or(ports / (groups - 1))};
  }

  [[nodiscard]] Arguments canonical(Arguments given) const override {
    const Count ports = global_ports(given);
    Arguments all = implied(std::move(given));
    if (all[kT].integer() == ports / (all[kGroups].integer() - 1)) all[kT] = {};
    if (all[kGroups].integer() == ports + 1) all[kGroups] = {};
    if (all[kUplinks].integer() == all[kK].integer() / 2) all[kUplinks] = {};
    return all;
  }

  [[nodiscard]] std::unique_ptr<Topology> build(const Arguments& arguments) const override {
    const Arguments all = implied(arguments);
    return std::make_unique<Megafly>(all[kK].integer() / 2,
                                     GlobalWiring{all[kUplinks].integer(), all[kGroups].integer(),
                                                  all[kT].integer(), Arrangement::relative});
  }

  void enumerate_ranges(RangeWalk& walk) const override {
    walk.each(kK, [&](Count k) { return fits(walk.space(), k / 2, 1, 2); }, 0,
              {[this](RangeWalk& inner, Count k) { each_taper(inner, k); }});
  }

 private:
  static bool fits(const Space& space, Count half, Count uplinks, Count groups) {
    return space.admits({.nodes = mul_capped(half + uplinks, groups),
                         .degree = half + 1,
                         .diameter = 3,
                         .hosts = mul_capped(half, groups),
                         .host_degree = uplinks});
  }

  static Count fewest_groups(const Space& space, Count k, Count uplinks) {
    return std::max<Count>(2, ceil_div(space.envelope().endpoints.min, k / 2 * (k - uplinks)));
  }

  void each_taper(RangeWalk& walk, Count k) const {
    if (k % 2 == 1) return;
    const auto bounds = [=](const RangeWalk& inner, const Interval& uplinks) {
      const Space& space = inner.space();
      const Count most = std::clamp<Count>(most_hosts(space) / (k / 2), 2, uplinks.max * (k / 2) + 1);
      return megafly_bounds(inner, k / 2, uplinks,
                            {std::min(most, fewest_groups(space, k, uplinks.min)), most},
                            !space.range(kT).is_set());
    };
    each_uplinks(walk, kUplinks, k,
                 {[=, this](RangeWalk& inner, Count uplinks) { each_size(inner, k, uplinks); }, bounds});
  }

  void each_size(RangeWalk& walk, Count k, Count uplinks) const {
    const Count ports = uplinks * (k / 2);
    const bool fills_ports = !walk.space().range(kT).is_set();
    const auto each_t = [=, this](RangeWalk& inner, Count groups) {
      const auto offer = [=, this](RangeWalk& innermost, Count t) {
        innermost.space().offer(canonical({k, groups, uplinks, t}), {1, k - uplinks});
      };
      const Count most_t = ports / (groups - 1);
      if (fills_ports) return offer(inner, most_t);
      inner.each(kT, [&](Count t) { return t <= most_t; }, 1, {offer, {}, true});
    };
    const auto bounds = [=](const RangeWalk& inner, const Interval& groups) {
      return megafly_bounds(inner, k / 2, {uplinks, uplinks}, groups, fills_ports);
    };
    walk.each(kGroups,
              [&](Count groups) { return groups <= ports + 1 && fits(walk.space(), k / 2, uplinks, groups); },
              fewest_groups(walk.space(), k, uplinks), {each_t, bounds, fills_ports});
  }

  static Count global_ports(const Arguments& given) {
    const Count half = given[kK].integer() / 2;
    return half * given[kUplinks].integer_or(half);
  }
};

}  // namespace

std::shared_ptr<const Family> megafly_family() { return std::make_shared<MegaflyFamily>(); }

}  // namespace topofront
