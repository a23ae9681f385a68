#include "search/running_front.hpp"

#include <algorithm>
#include <mutex>

namespace topofront {
namespace {

constexpr size_t kNewestChecked = 16;

DominanceIndex index_of(const std::vector<std::unique_ptr<Row>>& rows) {
  std::vector<const Point*> points;
  points.reserve(rows.size());
  for (const auto& row : rows) points.push_back(&row->point);
  return DominanceIndex(std::move(points));
}

}  // namespace

bool RunningFront::dominated(const Point& point) const {
  const std::shared_lock lock(mutex_);
  if (index_.dominated(point)) return true;
  const auto newest = static_cast<Count>(std::min(rows_.size() - indexed_, kNewestChecked));
  return std::any_of(rows_.end() - newest, rows_.end(),
                     [&](const auto& row) { return dominates(row->point, point); });
}

void RunningFront::add(Row row) {
  auto owned = std::make_unique<Row>(std::move(row));
  const std::unique_lock lock(mutex_);
  rows_.push_back(std::move(owned));
  // Rebuilding only after growth by a share keeps the cost per row logarithmic.
  if (rows_.size() - indexed_ >= std::max(kNewestChecked, indexed_ / 2)) drop_dominated();
}

void RunningFront::drop_dominated() {
  const DominanceIndex all = index_of(rows_);
  for (const auto& row : rows_) row->on_front = !all.dominated(row->point);
  std::erase_if(rows_, [](const auto& row) { return !row->on_front; });
  index_ = index_of(rows_);
  indexed_ = rows_.size();
}

void RunningFront::tidy() {
  const std::unique_lock lock(mutex_);
  drop_dominated();
}

std::vector<Row> RunningFront::take() {
  const std::unique_lock lock(mutex_);
  drop_dominated();
  std::vector<Row> front;
  front.reserve(rows_.size());
  for (const auto& row : rows_) front.push_back(std::move(*row));
  rows_.clear();
  index_ = {};
  indexed_ = 0;
  return front;
}

}  // namespace topofront
