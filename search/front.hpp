// Pareto dominance, on exact values. A point is dropped only if another is at least as good in
// every objective and better in one, so ties all stay.
#pragma once

#include <compare>
#include <functional>
#include <span>
#include <vector>

#include "engine/base/value.hpp"

namespace topofront {

/// How a design does in one objective; less is better.
class Score {
 public:
  /// An empty value ranks last.
  Score(Value value, bool maximize)
      : value_{std::move(value.number), value.shift}, tier_(value_.number ? 0 : 1), maximize_(maximize) {}
  /// Better than any value: the optimistic guess where there is no bound.
  static Score unbeaten() {
    Score score({}, false);
    score.tier_ = -1;
    return score;
  }

  [[nodiscard]] Value value() const { return {.number = value_.number, .shift = value_.shift}; }
  /// Worse by that share of its value.
  [[nodiscard]] Score worse_by(const Rational& share) const;
  /// By what share of the other's value this is worse; 0 if it is not, or if that has no meaning.
  [[nodiscard]] Rational share_behind(const Score& other) const;

  friend std::strong_ordering operator<=>(const Score& a, const Score& b) {
    if (a.tier_ != 0 || b.tier_ != 0) return a.tier_ <=> b.tier_;
    return a.maximize_ ? compare(b.value_, a.value_) : compare(a.value_, b.value_);
  }
  friend bool operator==(const Score& a, const Score& b) { return std::is_eq(a <=> b); }

 private:
  struct {
    std::optional<Rational> number;
    Count shift;
  } value_;  // without the rest of a Value, as a search holds millions of scores
  int tier_;
  bool maximize_;
};

using Point = std::vector<Score>;

bool dominates(const Point& a, const Point& b);

/// Whether a design with these scores, or any worse ones, is of no use.
using Beaten = std::function<bool(const Point&)>;

/// A k-d tree that knows the best score in each objective below each of its nodes. With k objectives
/// it takes O(n log n) to build and at worst O(n^(1-1/k)) to ask. The points must outlive it.
class DominanceIndex {
 public:
  DominanceIndex() = default;
  explicit DominanceIndex(std::vector<const Point*> points);

  /// One of the points that dominate it; null if none does.
  [[nodiscard]] const Point* dominator(const Point& point) const {
    return dominator(point, 0, points_.size());
  }
  [[nodiscard]] bool dominated(const Point& point) const { return dominator(point) != nullptr; }

 private:
  void build(size_t begin, size_t end, size_t axis);
  [[nodiscard]] const Point* dominator(const Point& point, size_t begin, size_t end) const;

  size_t axes_ = 0;
  std::vector<const Point*> points_;  // the root of each range is its middle
  std::vector<const Score*> best_;    // axes_ per point
};

/// For each point, whether no other dominates it.
std::vector<bool> on_front(const std::vector<const Point*>& points);

}  // namespace topofront
