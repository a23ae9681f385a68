// The projective plane over GF(q). A triple names both a point and the line of the points that are orthogonal
// to it. (1, x, y) has the number x q + y, (0, 1, x) has q^2 + x, and (0, 0, 1) is the last.
#pragma once

#include <array>

#include "families/algebra/finite_field.hpp"

namespace topofront {

class ProjectivePlane {
 public:
  using Triple = std::array<Count, 3>;

  explicit ProjectivePlane(Count q) : field_(q), q_(q) {}

  static Count points_for(Count q) { return add_capped(mul_capped(q, q + 1), 1); }
  /// Its first element other than 0 is 1.
  static Triple point(Count q, Count number);

  [[nodiscard]] const FiniteField& field() const { return field_; }
  [[nodiscard]] Triple point(Count number) const { return point(q_, number); }
  /// Of any multiple of a point.
  [[nodiscard]] Count number(const Triple& v) const;
  [[nodiscard]] Count dot(const Triple& v, const Triple& w) const;
  /// v + times w.
  [[nodiscard]] Triple add(const Triple& v, Count times, const Triple& w) const;

  /// Calls `visit` with the numbers of the q + 1 points of a line, which are also those of the lines through
  /// the point of that number.
  template <typename Visit>
  void each_incident(Count line, Visit&& visit) const {
    const auto [first, second] = spanning(point(line));
    for (Count times = 0; times < q_; ++times) visit(number(add(first, times, second)));
    visit(number(second));
  }

 private:
  [[nodiscard]] std::array<Triple, 2> spanning(const Triple& line) const;

  FiniteField field_;
  Count q_;
};

}  // namespace topofront
