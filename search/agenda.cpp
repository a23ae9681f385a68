#include "search/agenda.hpp"

#include <algorithm>

namespace topofront {
namespace {

constexpr size_t kRangesAtOnce = 8;
constexpr size_t kSampledTasks = 256;
constexpr size_t kSweepsPerFill = 8;

/// Among equals the newest comes first, which goes deep and keeps the agenda short.
bool is_later(const Task& a, const Task& b) {
  const auto order = a.hope <=> b.hope;
  return std::is_eq(order) ? a.order < b.order : std::is_gt(order);
}

Task pop_best(std::vector<Task>& heap) {
  std::pop_heap(heap.begin(), heap.end(), is_later);
  Task best = std::move(heap.back());
  heap.pop_back();
  return best;
}

}  // namespace

void Agenda::sweep(std::vector<Task>& beaten) {
  next_sweep_ = added_ + static_cast<Count>(room_ / kSweepsPerFill) + 1;
  for (std::vector<Task>* heap : {&ranges_, &shapes_}) {
    const auto first =
        std::partition(heap->begin(), heap->end(), [&](const Task& task) { return !beaten_(task.hope); });
    if (first == heap->end()) continue;  // nothing has moved, so it is still a heap
    std::move(first, heap->end(), std::back_inserter(beaten));
    heap->erase(first, heap->end());
    std::make_heap(heap->begin(), heap->end(), is_later);
  }
}

void Agenda::put(std::vector<Task>& tasks) {
  if (tasks.empty()) return;
  std::vector<Task> left;
  const std::lock_guard lock(mutex_);
  for (Task& task : tasks) {
    task.order = added_++;
    // Keeping a range for oneself goes deep. Taking the best instead would go on growing wide.
    std::vector<Task>& heap = task.is_range() ? ranges_ : shapes_;
    if (heap.size() >= room_ && added_ >= next_sweep_) sweep(left);
    if (task.is_range() && ranges_.size() >= room_) {
      left.push_back(std::move(task));
      continue;
    }
    heap.push_back(std::move(task));
    std::push_heap(heap.begin(), heap.end(), is_later);
    if (shapes_.size() > room_) left.push_back(pop_best(shapes_));
  }
  std::sort(left.begin(), left.end(), is_later);
  tasks = std::move(left);
}

std::vector<Task> Agenda::take() {
  const std::lock_guard lock(mutex_);
  std::vector<Task> taken;
  while (taken.size() < std::min(kRangesAtOnce, ranges_.size()) &&
         (shapes_.empty() || ranges_[0].hope < shapes_[0].hope))
    taken.push_back(pop_best(ranges_));
  if (taken.empty() && !shapes_.empty()) taken.push_back(pop_best(shapes_));
  std::reverse(taken.begin(), taken.end());
  return taken;
}

size_t Agenda::size() const {
  const std::lock_guard lock(mutex_);
  return ranges_.size() + shapes_.size();
}

bool Agenda::has_better(const Point& hope) const {
  const std::lock_guard lock(mutex_);
  // While there is no room for the shapes of better ranges, it is no use to wait for those.
  return (!shapes_.empty() && shapes_[0].hope < hope) ||
         (shapes_.size() < room_ && !ranges_.empty() && ranges_[0].hope < hope);
}

void Agenda::sample(const std::function<void(const Task&, double weight)>& visit) const {
  const std::lock_guard lock(mutex_);
  for (const std::vector<Task>* heap : {&ranges_, &shapes_}) {
    const size_t stride = heap->size() / kSampledTasks + 1;
    for (size_t i = stride / 2; i < heap->size(); i += stride) visit((*heap)[i], static_cast<double>(stride));
  }
}

}  // namespace topofront
