// PolarFly (Lakhotia et al., 2022): the points of the projective plane over GF(q), joined where their
// dot product is 0. (1, x, y) is node x q + y, (0, 1, x) is node q^2 + x, and (0, 0, 1) is the last.
#pragma once

#include <array>

#include "engine/plugin/lazy.hpp"
#include "engine/plugin/topology.hpp"
#include "families/algebra/finite_field.hpp"

namespace topofront {

class PolarFly : public Topology {
 public:
  explicit PolarFly(Count q) : Topology({.nodes = nodes_for(q), .default_p = q / 2 + 1}), q_(q) {}

  static Count nodes_for(Count q) { return add_capped(mul_capped(q, q + 1), 1); }
  /// The q + 1 such points would be their own neighbours, and so have one link fewer.
  [[nodiscard]] bool is_self_orthogonal(Count node) const { return dot(point(node), point(node)) == 0; }

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override {
    return Degrees{Wide{q_} * (q_ + 1) * (q_ + 1) / 2, q_, q_ + 1};
  }
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override;
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override;

 private:
  using Triple = std::array<Count, 3>;

  [[nodiscard]] const FiniteField& field() const {
    return field_.get([&] { return FiniteField(q_); });
  }
  [[nodiscard]] Triple point(Count node) const;
  /// Of any multiple of a point.
  [[nodiscard]] Count number(const Triple& v) const;
  [[nodiscard]] Count dot(const Triple& v, const Triple& w) const;
  /// v + times w.
  [[nodiscard]] Triple add(const Triple& v, Count times, const Triple& w) const;

  Count q_;
  Lazy<FiniteField> field_;
};

}  // namespace topofront
