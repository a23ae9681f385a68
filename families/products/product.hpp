// Cartesian products of paths, rings or cliques: the meshes, hypercubes, tori and HyperX networks.
// A node is a point with one coordinate per side, the first varying fastest in its number. Distances
// add up over the sides, so the histogram is a product of one polynomial per side.
#pragma once

#include <memory>
#include <vector>

#include "engine/flow/flow_formulas.hpp"
#include "engine/hardware/bill_bounds.hpp"

namespace topofront {

enum class Line { path, ring, clique };

class Product : public Topology, public KnowsMakeup, public KnowsFlows {
 public:
  /// `trunks` gives the parallel links along each side; empty means one.
  Product(Line line, std::vector<Count> sides, std::vector<Count> trunks = {}, Count default_p = 1);

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override;
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override;
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  [[nodiscard]] Drawing drawing() const override { return Drawing::grid; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override;
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override;
  [[nodiscard]] std::vector<Cut> natural_cuts() const override;
  [[nodiscard]] FlowFormulas flow_formulas(std::span<const Rational> capacities) const override;
  [[nodiscard]] Makeup makeup() const override;
  /// Along the first side, a clique is one group.
  [[nodiscard]] Count group(Count node) const override {
    return line_ == Line::clique ? node / sides_[0] : node;
  }

 private:
  /// The links along an axis between the first `points` of one line and the rest.
  [[nodiscard]] Wide line_cut(size_t axis, Count points) const;
  /// The order of the axes, most significant first, in which the first half of the nodes is cut
  /// off by the fewest links; and their number.
  [[nodiscard]] std::pair<std::vector<size_t>, Wide> best_order() const;
  [[nodiscard]] Count trunk(size_t axis) const { return trunks_.empty() ? 1 : trunks_[axis]; }

  Line line_;
  std::vector<Count> sides_;
  std::vector<Count> trunks_;
};

/// n equal sides of at least 2.
std::unique_ptr<Topology> make_cube(Count side, Count n);

/// The most links at a node, and the greatest distance, along one side.
Count line_degree(Line line, Count side);
Count line_diameter(Line line, Count side);
/// Three times the mean, over the nodes of one side, of the sum of their distances to the others.
Wide thrice_hops(Line line, Count side);

/// The coordinates l1, l2, ... of the point with this label in a box.
std::vector<Coordinate> box_coordinates(const std::vector<Count>& sides, Count label);

/// Symmetries of a box of points: each side reversed, and each two equal sides exchanged.
/// Sides are equal if they agree in length and in `kinds`, where that is not empty.
std::vector<Symmetry> box_symmetries(const std::vector<Count>& sides, const std::vector<Count>& kinds = {});

}  // namespace topofront
