// The ranges and shapes that are still in the race, most promising first: in the lexicographic order of
// their optimistic scores. Whatever could prune a task comes before it, so little work is wasted.
#pragma once

#include <cmath>
#include <memory>
#include <mutex>
#include <vector>

#include "search/candidates.hpp"
#include "search/front.hpp"
#include "search/metrics/work.hpp"

namespace topofront {

/// A range, or a shape that needs costly work.
struct Task {
  size_t section;
  Point hope;
  DesignRange range = {};

  Shape shape = {};
  std::vector<Interval> p = {};          ///< the runs that are not settled
  std::shared_ptr<Analysis> known = {};  ///< the costly results so far, without their graph
  unsigned paid = 0;                     ///< a bit for each Step that it has been let into
  Work next_work = 0;                    ///< of the stage that it waits for
  Work all_work = 0;                     ///< of that and all later ones
  double headroom = 0;                   ///< as the Screen gives it, at the first p
  Count brood = 0;  ///< the same for the shapes of one opening, while shards are in step; else 0
  Count order = 0;

  [[nodiscard]] bool is_range() const { return range.loop != nullptr; }
  /// A shape takes at least its next stage, and at most all of them.
  [[nodiscard]] Work likely_work() const { return std::sqrt(next_work * all_work); }
};

/// Safe to use from several threads. From one thread, it repeats exactly.
class Agenda {
 public:
  /// It holds at most `room` ranges, and as many shapes. When it is full, those that are beaten make room.
  Agenda(size_t room, Beaten beaten) : room_(room), beaten_(std::move(beaten)) {}

  /// Adds the tasks. What finds no room is left in `tasks`, the best last, for the caller to do at once.
  void put(std::vector<Task>& tasks);
  /// The best shape, or else a few of the best ranges; none if it is empty.
  std::vector<Task> take();

  [[nodiscard]] size_t size() const;
  /// Whether a shape with these scores should wait its turn.
  [[nodiscard]] bool has_better(const Point& hope) const;
  /// Visits a few tasks, each of which stands for `weight`.
  void sample(const std::function<void(const Task&, double weight)>& visit) const;

 private:
  void sweep(std::vector<Task>& beaten);

  mutable std::mutex mutex_;
  size_t room_;
  Beaten beaten_;
  std::vector<Task> ranges_;  // heaps
  std::vector<Task> shapes_;
  Count added_ = 0;
  Count next_sweep_ = 0;  // in tasks added
};

}  // namespace topofront
