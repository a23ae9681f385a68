// PolarFly (Lakhotia et al., 2022): the points of the projective plane over GF(q), joined where their
// dot product is 0. They keep the plane's numbers.
#pragma once

#include "engine/plugin/lazy.hpp"
#include "engine/plugin/topology.hpp"
#include "families/algebra/projective_plane.hpp"

namespace topofront {

class PolarFly : public Topology {
 public:
  explicit PolarFly(Count q) : Topology({.nodes = nodes_for(q), .default_p = q / 2 + 1}), q_(q) {}

  static Count nodes_for(Count q) { return ProjectivePlane::points_for(q); }
  /// The q + 1 such points would be their own neighbours, and so have one link fewer.
  [[nodiscard]] bool is_self_orthogonal(Count node) const;

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override {
    return Degrees{Wide{q_} * (q_ + 1) * (q_ + 1) / 2, q_, q_ + 1};
  }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override;
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override;

 private:
  using Triple = ProjectivePlane::Triple;

  [[nodiscard]] const ProjectivePlane& plane() const {
    return plane_.get([&] { return ProjectivePlane(q_); });
  }

  Count q_;
  Lazy<ProjectivePlane> plane_;
};

}  // namespace topofront
