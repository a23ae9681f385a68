// The Slim Fly of Besta and Hoefler: the McKay-Miller-Siran graph over GF(q), q = 4w + delta.
// Node (s, x, y) is number s q^2 + x q + y.
//   (0, x, y) joins (0, x, y') if y - y' is in X
//   (1, m, c) joins (1, m, c') if c - c' is in xi X
//   (0, x, y) joins (1, m, c)  if y = m x + c
#pragma once

#include "engine/plugin/lazy.hpp"
#include "engine/plugin/topology.hpp"
#include "families/algebra/finite_field.hpp"

namespace topofront {

class SlimFly : public Topology {
 public:
  explicit SlimFly(Count q);

  /// (3q - delta)/2. It never falls as q grows, prime power or not.
  static Count degree_for(Count q) { return q % 4 == 3 ? (3 * q + 1) / 2 : 3 * q / 2; }

  void neighbours(Count node, std::vector<Link>& out) const override;
  [[nodiscard]] std::optional<Degrees> degrees() const override;
  [[nodiscard]] std::optional<PathBounds> path_bounds() const override;
  [[nodiscard]] std::optional<Histogram> histogram(const Reserve& reserve) const override;
  [[nodiscard]] std::vector<Symmetry> symmetries() const override;
  /// The symmetry that multiplies x by xi, and m by its inverse. It keeps each node's side and y, so of two
  /// linked nodes the same one has the lower number afterwards.
  [[nodiscard]] Count stretched(Count node) const;
  [[nodiscard]] Drawing drawing() const override { return Drawing::halves; }
  [[nodiscard]] std::vector<Coordinate> coordinates(Count node) const override {
    return {{"s", node / (q_ * q_)}, {"x", node / q_ % q_}, {"y", node % q_}};
  }
  [[nodiscard]] CutBounds cut_bounds(std::span<const Rational> capacities) const override;
  [[nodiscard]] std::vector<Cut> natural_cuts() const override;
  /// As in Besta and Hoefler's layout, the two sides' nodes with the same x.
  [[nodiscard]] Count group(Count node) const override { return node / q_ % q_; }

 private:
  [[nodiscard]] const FiniteField& field() const {
    return field_.get([&] { return FiniteField(q_); });
  }
  [[nodiscard]] Count number(Count side, Count x, Count y) const { return (side * q_ + x) * q_ + y; }

  Count q_;
  Lazy<FiniteField> field_;
};

}  // namespace topofront
