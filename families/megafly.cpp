// Megafly, or Dragonfly+ (Flajslik et al.; Shpiner et al.). A group has k/2 leaves, each joined to all
// of its `uplinks` spines. The spines' other k/2 ports hold t links to every other group, in the
// Dragonfly's relative arrangement. The leaves are numbered first, group by group, then the spines.
#include <algorithm>

#include "engine/family.hpp"
#include "families/arrangement.hpp"
#include "families/leaf_switch.hpp"
#include "families/short_paths.hpp"

namespace topofront {
namespace {

class Megafly : public Topology {
  enum { kLocalLink, kGlobalLink };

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

 private:
  /// Two hops within a group, and three between groups.
  [[nodiscard]] ShortPaths distances() const { return {hosts(), 0, Wide{hosts()} * (leaves_ - 1)}; }

  Count leaves_;  // in a group
  GlobalWiring spines_;
};

class MegaflyFamily : public Family {
  enum { kK, kGroups, kUplinks, kT };
  static constexpr auto kOptional = Parameter::Role::optional;

 public:
  MegaflyFamily()
      : Family({.name = "megafly",
                .summary = "Dragonfly+: each group is a two-level tree of k-port switches; only its leaves "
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

  void enumerate(Space& space) const override {
    const auto fits = [&](Count half, Count uplinks, Count groups) {
      return space.admits({.nodes = mul_capped(half + uplinks, groups),
                           .degree = half + 1,
                           .diameter = 3,
                           .hosts = mul_capped(half, groups),
                           .host_degree = uplinks});
    };
    for (const Count k : space.values(kK, [&](Count trial) { return fits(trial / 2, 1, 2); })) {
      if (k % 2 == 1) continue;
      for (const Count uplinks : uplink_values(space, kUplinks, k)) {
        const Count ports = uplinks * (k / 2);
        const Count fewest = ceil_div(space.envelope().endpoints.min, k / 2 * (k - uplinks));
        for (const Count groups : space.values(
                 kGroups, [&](Count trial) { return trial <= ports + 1 && fits(k / 2, uplinks, trial); },
                 fewest)) {
          const Count most_t = ports / (groups - 1);
          const Count least_t = space.range(kT).is_set() ? 1 : most_t;
          for (const Count t : space.values(
                   kT, [&](Count trial) { return trial <= most_t; }, least_t))
            space.offer(canonical({k, groups, uplinks, t}), {1, k - uplinks});
        }
      }
    }
  }

 private:
  static Count global_ports(const Arguments& given) {
    const Count half = given[kK].integer() / 2;
    return half * given[kUplinks].integer_or(half);
  }
};

}  // namespace

std::shared_ptr<const Family> megafly_family() { return std::make_shared<MegaflyFamily>(); }

}  // namespace topofront
