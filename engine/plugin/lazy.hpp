// A value made on first use, once, whichever thread asks.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace topofront {

template <typename T>
class Lazy {
 public:
  /// `make` must not start parallel work: other threads wait for it.
  template <typename Make>
  const T& get(Make&& make) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace topofront
