#include "search/decision/thinning.hpp"

#include <algorithm>
#include <numeric>

namespace topofront {
namespace {

/// Of the points that could stand for one, about so many are tried.
constexpr size_t kMostTried = 64;

/// Scores as their places in each objective, so that the many comparisons are of integers.
class Coverage {
 public:
  Coverage(const std::vector<const Point*>& points, const Rational& tolerance)
      : axes_(points[0]->size()), places_(points.size() * axes_), reaches_(places_.size()) {
    for (size_t axis = 0; axis < axes_; ++axis) {
      std::vector<Score> sorted;
      sorted.reserve(points.size());
      for (const Point* point : points) sorted.push_back((*point)[axis]);
      std::sort(sorted.begin(), sorted.end());
      for (size_t i = 0; i < points.size(); ++i) {
        const Score& own = (*points[i])[axis];
        places_[i * axes_ + axis] = std::lower_bound(sorted.begin(), sorted.end(), own) - sorted.begin();
        reaches_[i * axes_ + axis] =
            std::upper_bound(sorted.begin(), sorted.end(), own.worse_by(tolerance)) - sorted.begin();
      }
    }
  }

  [[nodiscard]] bool covers(size_t kept, size_t dropped) const {
    const Count* own = &places_[kept * axes_];
    return std::equal(own, own + axes_, &reaches_[dropped * axes_], std::less<>());
  }

 private:
  size_t axes_;
  std::vector<Count> places_;
  std::vector<Count> reaches_;  // the first place that is too far behind
};

}  // namespace

void thin(const std::vector<const Point*>& points, const Rational& tolerance, std::vector<bool>& kept) {
  if (points.empty()) return;
  const Coverage coverage(points, tolerance);
  std::vector<size_t> open(points.size());
  std::iota(open.begin(), open.end(), 0);
  const auto keep = [&](size_t point) {
    kept[point] = true;
    std::erase_if(open, [&](size_t other) { return coverage.covers(point, other); });
  };
  for (size_t i = 0; i < points.size(); ++i) {
    if (kept[i]) keep(i);
  }
  while (!open.empty()) {
    std::vector<size_t> able;
    for (size_t i = 0; i < points.size(); ++i) {
      if (coverage.covers(i, open[0])) able.push_back(i);
    }
    const size_t stride = 1 + able.size() / kMostTried;
    std::pair<Count, size_t> best = {0, 0};
    for (size_t i = (able.size() - 1) % stride; i < able.size(); i += stride) {
      const Count covered =
          std::ranges::count_if(open, [&](size_t other) { return coverage.covers(able[i], other); });
      if (covered > best.first) best = {covered, able[i]};
    }
    keep(best.second);
  }
}

}  // namespace topofront
