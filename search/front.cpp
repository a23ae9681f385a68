#include "search/front.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>

namespace topofront {
namespace {

template <typename ScoreAt>
bool beats(ScoreAt score_at, const Point& point) {
  bool better = false;
  for (size_t axis = 0; axis < point.size(); ++axis) {
    const auto order = score_at(axis) <=> point[axis];
    if (std::is_gt(order)) return false;
    better = better || std::is_lt(order);
  }
  return better;
}

size_t middle_of(size_t begin, size_t end) { return begin + (end - begin) / 2; }

}  // namespace

Score Score::worse_by(const Rational& share) const {
  Score worse = *this;
  if (value_.number) worse.value_.number = *value_.number * (maximize_ ? 1 - share : 1 + share);
  return worse;
}

Rational Score::share_behind(const Score& other) const {
  if (*this <= other || !value_.number || value_.shift != other.value_.shift ||
      other.value_.number.value_or(0) == 0)
    return 0;
  const Rational ratio = *value_.number / *other.value_.number;
  return maximize_ ? 1 - ratio : ratio - 1;
}

bool dominates(const Point& a, const Point& b) {
  return beats([&](size_t axis) -> const Score& { return a[axis]; }, b);
}

DominanceIndex::DominanceIndex(std::vector<const Point*> points)
    : axes_(points.empty() ? 0 : points[0]->size()),
      points_(std::move(points)),
      best_(points_.size() * axes_) {
  if (axes_ > 0) build(0, points_.size(), 0);
}

void DominanceIndex::build(size_t begin, size_t end, size_t axis) {
  const size_t root = middle_of(begin, end);
  // Ties go by the following axes, which keeps the halves apart when many points share a score.
  std::nth_element(&points_[begin], &points_[root], points_.data() + end,
                   [&](const Point* a, const Point* b) {
                     for (size_t i = 0, next = axis; i < axes_; ++i, next = (next + 1) % axes_) {
                       if (const auto order = (*a)[next] <=> (*b)[next]; std::is_neq(order))
                         return std::is_lt(order);
                     }
                     return false;
                   });
  for (size_t i = 0; i < axes_; ++i) best_[root * axes_ + i] = &(*points_[root])[i];
  for (const auto& [from, to] : {std::pair(begin, root), std::pair(root + 1, end)}) {
    if (from == to) continue;
    build(from, to, (axis + 1) % axes_);
    for (size_t i = 0; i < axes_; ++i) {
      const Score* below = best_[middle_of(from, to) * axes_ + i];
      if (*below < *best_[root * axes_ + i]) best_[root * axes_ + i] = below;
    }
  }
}

const Point* DominanceIndex::dominator(const Point& point, size_t begin, size_t end) const {
  if (begin == end) return nullptr;
  const size_t root = middle_of(begin, end);
  if (!beats([&](size_t axis) -> const Score& { return *best_[root * axes_ + axis]; }, point)) return nullptr;
  if (dominates(*points_[root], point)) return points_[root];
  const Point* found = dominator(point, begin, root);
  return found != nullptr ? found : dominator(point, root + 1, end);
}

std::vector<bool> on_front(const std::vector<const Point*>& points) {
  const DominanceIndex index(points);
  std::vector<char> kept(points.size());
  tbb::parallel_for(size_t{0}, points.size(),
                    [&](size_t i) { kept[i] = index.dominated(*points[i]) ? 0 : 1; });
  return {kept.begin(), kept.end()};
}

}  // namespace topofront
