#include "engine/base/cleanup.hpp"

namespace topofront {
namespace {

struct CleanupList {
  std::recursive_mutex mutex;
  std::list<std::function<void()>> actions;
};

/// Never destroyed, since a signal may come while the program exits.
CleanupList& cleanup_list() {
  static auto* const list = new CleanupList;
  return *list;
}

}  // namespace

Cleanup::Cleanup(std::function<void()> action) {
  const auto lock = hold();
  entry_ = cleanup_list().actions.insert(cleanup_list().actions.end(), std::move(action));
}

Cleanup::~Cleanup() {
  const auto lock = hold();
  cleanup_list().actions.erase(entry_);
}

std::unique_lock<std::recursive_mutex> Cleanup::hold() { return std::unique_lock(cleanup_list().mutex); }

void Cleanup::run_all() {
  cleanup_list().mutex.lock();
  for (const auto& action : cleanup_list().actions) action();
}

}  // namespace topofront
