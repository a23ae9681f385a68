// Deals numbered tasks to as many threads as have room for their buffers.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string_view>

#include "engine/base/ticker.hpp"

namespace topofront {

struct Chore {
  Count tasks;
  Count bytes_each;       ///< that a thread needs
  Count memory;           ///< beside the graph, for all of them
  std::string_view name;  ///< of the work, for the error if not even one thread has room
  Ticker tick = {};
  Count shared_bytes = 0;  ///< that are needed once
};

class Tasks {
 public:
  explicit Tasks(const Chore& chore) : chore_(chore) {}

  /// Nothing once all are taken.
  std::optional<Count> next();
  void drop_rest() { next_ = chore_.tasks; }

 private:
  const Chore& chore_;
  std::atomic<Count> next_ = 0;
};

/// Runs `work` once on each thread, with its share of the memory. If one throws, the others get no more
/// tasks.
void run_workers(const Chore& chore, const std::function<void(Tasks&, Count memory)>& work);

}  // namespace topofront
