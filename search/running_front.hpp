// The feasible designs that nothing found so far dominates. Safe to use from several threads.
#pragma once

#include <memory>
#include <shared_mutex>
#include <vector>

#include "search/row.hpp"

namespace topofront {

class RunningFront {
 public:
  /// True only if a row dominates the point. The newest rows of a large front may be overlooked.
  [[nodiscard]] bool dominated(const Point& point) const;
  void add(Row row);
  /// Until the next add(), dominated() overlooks nothing.
  void tidy();
  /// Exactly the front, in no order.
  std::vector<Row> take();

 private:
  void drop_dominated();

  mutable std::shared_mutex mutex_;
  std::vector<std::unique_ptr<Row>> rows_;  // the first `indexed_` are in the index
  size_t indexed_ = 0;
  DominanceIndex index_;
};

}  // namespace topofront
