#include "reports/exports/htsim_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "reports/exports/losses.hpp"
#include "reports/exports/ports.hpp"

namespace topofront {
namespace {

/// The links below the switches of one level.
struct HtsimTier {
  Count children;
  Count bundle;
  Rational gbps;
  Count uplinks = 0;

  [[nodiscard]] Count downlinks() const { return children * bundle; }
};

[[noreturn]] void refuse_tree(std::string_view why) {
  throw InputError(
      fmt::format("htsim takes only evenly wired trees of 2 or 3 levels, and {}; choose a clos, or a fattree "
                  "with wiring=even and "
                  "whole pods, with all its endpoints",
                  why));
}

/// Climbs from one level of a graph to the next, and checks that all switches of each are alike.
class TreeClimb {
 public:
  explicit TreeClimb(const ExportJob& job)
      : graph_(graph_with_endpoints(job)),
        capacities_(job.analysis.capacities().of_class),
        unit_(link_gbps(job)),
        level_(graph_.hosts()),
        is_passed_(graph_.nodes()) {
    if (graph_.hosts() == graph_.nodes()) refuse_tree("this network is no tree");
    if (job.analysis.is_uneven(job.p))
      throw InputError(
          "htsim needs equally many endpoints on every leaf; choose a p and a size that fill them all, such "
          "as the tree without populate");
    std::iota(level_.begin(), level_.end(), 0);
    tiers = {{job.p, 1, unit_}};
    Count leaves = 1;
    while (leaves < graph_.hosts()) {
      if (tiers.size() == 3) refuse_tree("this one has more");
      climb();
      leaves *= tiers.back().children;
    }
    if (leaves != graph_.hosts() || std::ranges::count(is_passed_, false) != std::ssize(level_) ||
        std::ranges::any_of(level_,
                            [&](Node node) { return graph_.degree(node) != tiers.back().downlinks(); }))
      refuse_tree("this network has further links");
  }

  std::vector<HtsimTier> tiers;

 private:
  /// Switches with one parent in common must have all in common.
  void climb() {
    std::map<std::vector<Node>, Count> pods;  // the children of each list of parents
    std::set<Rational> capacities;
    for (const Node node : level_) {
      std::vector<Node> parents;
      for (Count arc = graph_.first_arc(node); arc < graph_.first_arc(node + 1); ++arc) {
        if (is_passed_[graph_.target(arc)]) continue;
        if (std::ranges::binary_search(level_, graph_.target(arc)))
          refuse_tree("this network has links within a level");
        parents.push_back(graph_.target(arc));
        capacities.insert(capacities_[graph_.link_class(arc)]);
      }
      ++pods[parents];
    }
    for (const Node node : level_) is_passed_[node] = true;
    const auto& [first, children] = *pods.begin();
    if (first.empty() || capacities.size() > 1) refuse_tree("these switches differ in their links");
    const Count bundle = std::ranges::count(first, first[0]);
    std::map<Node, Count> links;
    for (const auto& [parents, count] : pods) {
      if (parents.size() != first.size() || count != children) refuse_tree("this one is wired unevenly");
      for (const Node parent : parents) ++links[parent];
    }
    if (std::ssize(links) * bundle != std::ssize(pods) * std::ssize(first) ||
        std::ranges::any_of(links, [&](const auto& entry) { return entry.second != bundle; }))
      refuse_tree("this one is wired unevenly");
    level_.clear();
    for (const auto& entry : links) level_.push_back(entry.first);
    tiers.back().uplinks = std::ssize(first);
    tiers.push_back({children, bundle, unit_ * *capacities.begin()});
  }

  const Graph& graph_;
  const std::vector<Rational>& capacities_;
  Rational unit_;
  std::vector<Node> level_;
  std::vector<bool> is_passed_;
};

/// htsim works a tier's uplinks out from this whole number, and at the leaves holds it against the ports
/// alone.
Count taper_of(const std::vector<HtsimTier>& tiers, size_t level) {
  const HtsimTier& tier = tiers[level];
  const Rational taper = tier.gbps * tier.downlinks() / (tiers[level + 1].gbps * tier.uplinks);
  if (taper.is_integer() && (level > 0 || taper == tier.downlinks() / tier.uplinks)) return taper.floor();
  throw InputError(
      fmt::format("htsim cannot describe level {}, with {} links of {} Gb/s down and {} of {} Gb/s up; it "
                  "needs a taper that is a "
                  "whole number, with one rate on both sides of a leaf; choose a p that the uplinks divide",
                  level, tier.downlinks(), tier.gbps.str(6), tier.uplinks, tiers[level + 1].gbps.str(6)));
}

std::string htsim_text(const ExportJob& job) {
  const std::vector<HtsimTier> tiers = TreeClimb(job).tiers;
  if (tiers.size() < 2) refuse_tree("this one has a single leaf");
  std::string text = fmt::format("Nodes {}\nTiers {}\nPodsize {}\n", job.analysis.endpoints(job.p),
                                 tiers.size(), tiers[0].children * tiers[1].children);
  for (size_t level = 0; level < tiers.size(); ++level) {
    const HtsimTier& tier = tiers[level];
    if (!tier.gbps.is_integer())
      throw InputError(
          fmt::format("htsim takes only whole Gb/s, and links run at {}; change the rate", tier.gbps.str(6)));
    text += fmt::format("\nTier {}\nDownlink_speed_Gbps {}\nRadix_Down {}\n", level, tier.gbps.str(),
                        tier.downlinks());
    if (level + 1 < tiers.size())
      text += fmt::format("Radix_Up {}\nOversubscribed {}\n", tier.uplinks, taper_of(tiers, level));
    text += fmt::format("Bundle {}\nDownlink_Latency_ns 500\nSwitch_Latency_ns 0\n", tier.bundle);
  }
  return text;
}

}  // namespace

void write_htsim(const ExportJob& job, std::ostream& out) { out << htsim_text(job); }

Caveats htsim_caveats(const ExportJob& job) {
  htsim_text(job);
  Caveats caveats = losses(job, {.capacities = true});
  caveats.push_back(
      {fmt::format("htsim numbers the endpoints leaf by leaf, and sends at the rate of its own flag: give it "
                   "-linkspeed {}",
                   (link_gbps(job) * 1000).str()),
       false});
  return caveats;
}

}  // namespace topofront
