// Moves the lengths of the links towards those under which walks load the links most evenly.
//
// If a walk's share falls as exp(-length), then the loads are the gradient of a concave function of the
// lengths: traffic times the soft minimum of its walks' lengths. With capacity times length held at a budget,
// that function is highest where all links of positive length are equally congested, and no other is more.
// L-BFGS finds this point, starting from the curvature that a link would have alone, which is its load. The
// budget is then doubled, which makes walks prefer short ways more strongly. As it grows the loads approach
// the best routing, and the lengths the best proof.
#pragma once

#include <deque>
#include <optional>

#include "engine/flow/solver/flow_network.hpp"

namespace topofront {

class LengthAscent {
 public:
  /// The network must outlive it.
  explicit LengthAscent(const FlowNetwork& network);

  [[nodiscard]] const OrbitValues& lengths() const { return lengths_; }
  /// What they have gained since the budget last grew; empty if it has not. This cancels the part of them
  /// that does not grow with the budget, so it is usually the better proof.
  [[nodiscard]] OrbitValues gains() const;
  /// The mean congestion under these loads, weighted by capacity times length. No proof by these lengths is
  /// higher.
  [[nodiscard]] double mean_congestion(const OrbitValues& loads) const;

  /// That mean when the loads settled at the first budget.
  [[nodiscard]] const std::optional<double>& first_level() const { return first_level_; }

  /// Takes the loads under lengths(), and the highest congestion that is proved. False if they can grow no
  /// more.
  bool advance(OrbitValues loads, double proved);
  /// Takes a first step from the loads of the even split over shortest paths, which are nearly those under
  /// long and equal lengths. That saves the round that would find them.
  void start_from(const OrbitValues& even_split);
  /// The next loads will come from other walks, and so cannot be compared with the last.
  void forget_last() { last_.reset(); }
  /// Begins again, from other lengths than last time.
  void restart();

 private:
  struct Point {
    OrbitValues lengths;
    OrbitValues loads;
    double level;  // their mean congestion
  };

  /// A change in the lengths, and by how much the loads fell.
  struct Secant {
    OrbitValues step;
    OrbitValues fall;
  };

  /// Learns from the step that led here. True if it went much too far, and has been shortened.
  bool backs_off(const Point& here);
  [[nodiscard]] double unevenness(const Point& here) const;
  void grow(const OrbitValues& price);
  [[nodiscard]] OrbitValues prices(const Point& here) const;
  [[nodiscard]] OrbitValues direction(const Point& here, const OrbitValues& price) const;
  void move(const OrbitValues& direction, const OrbitValues& price);

  const OrbitValues& capacity_;
  const OrbitValues& size_;
  Count starts_ = 0;
  OrbitValues lengths_;
  OrbitValues settled_;  // at the last budget
  std::optional<double> first_level_;
  std::optional<Point> last_;
  std::deque<Secant> secants_;
};

}  // namespace topofront
