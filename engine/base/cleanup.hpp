// What must still be done if a signal ends the program, when no destructor runs.
#pragma once

#include <functional>
#include <list>
#include <mutex>

namespace topofront {

/// Keeps an action on the list for as long as it lives.
class Cleanup {
 public:
  explicit Cleanup(std::function<void()> action);
  ~Cleanup();
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

  /// Holds off run_all(), for a moment in which the list and the disk disagree.
  [[nodiscard]] static std::unique_lock<std::recursive_mutex> hold();
  /// Runs the actions, oldest first. From then on, any other thread that touches the list waits for ever.
  static void run_all();

 private:
  std::list<std::function<void()>>::iterator entry_;
};

}  // namespace topofront
