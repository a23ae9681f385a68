// Leaves under spines, in which every two leaves share a spine and a symmetry takes any link to any other.
#pragma once

#include "engine/flow/flow_formulas.hpp"
#include "engine/hardware/bill_bounds.hpp"
#include "families/bounds/growth.hpp"

namespace topofront {

/// A leaf has as many endpoints as uplinks, and a spine twice as many links.
inline Extent two_level_extent(Count leaves, Count spines, Count uplinks) {
  return {{.nodes = add_capped(leaves, spines), .default_p = uplinks, .hosts = leaves},
          {Wide{leaves} * uplinks, uplinks, mul_capped(2, uplinks), uplinks},
          {2, 2}};
}

class TwoLevels : public Topology, public KnowsFlows, public KnowsMakeup {
 public:
  explicit TwoLevels(const Extent& extent) : Topology(extent.outline), degrees_(extent.degrees) {}

  [[nodiscard]] std::optional<Degrees> degrees() const override { return degrees_; }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override { return PathBounds{{2, 2}}; }
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& /*reserve*/) const override {
    return Histogram{hosts(), 0, Wide{hosts()} * (hosts() - 1)};
  }

  /// Shortest paths load all links alike, and no routing can spare a leaf's own.
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override {
    const Rational uplinks = capacities[0] * degrees_.highest_at_host;
    return {.cuts = {{1, uplinks}}, .uniform = Rational(hosts() - 1) / uplinks};
  }

  /// A spine's links all go to different leaves.
  [[nodiscard]] Makeup makeup() const override {
    return {.hosts = {hosts(), degrees_.highest_at_host, degrees_.links},
            .others = {Makeup::Tier{nodes() - hosts(), degrees_.highest, degrees_.links}},
            .fans = {Makeup::Fan{degrees_.links, degrees_.highest}}};
  }

  [[nodiscard]] Drawing drawing() const override { return Drawing::levels; }

 private:
  Degrees degrees_;
};

}  // namespace topofront
