// The run's memory limit, shared between designs that are evaluated side by side.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>

#include "engine/plugin/integer.hpp"

namespace topofront {

class MemoryBudget {
 public:
  /// Memory set aside for one design. Hold one at a time: waiting for a second could deadlock.
  class Lease {
   public:
    /// Waits until `bytes`, or the whole budget if that is less, are free.
    Lease(MemoryBudget& budget, Count bytes);
    ~Lease();
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    [[nodiscard]] Count bytes() const { return bytes_; }

   private:
    MemoryBudget& budget_;
    Count bytes_;
  };

  explicit MemoryBudget(Count bytes) : total_(bytes) {}
  [[nodiscard]] Count total() const { return total_; }

 private:
  Count total_;
  Count leased_ = 0;
  std::mutex mutex_;
  std::condition_variable released_;
};

/// Throws RunError if `needed` is more than `allowed`. `what` names the work.
void require_memory(Count needed, Count allowed, std::string_view what);

/// Three quarters of the machine's memory, or of the process's or container's limit if that is less.
Count default_memory();

/// Reads "512M", "2GB", "1.5GiB" or plain bytes; the units are powers of 1024.
Count parse_bytes(std::string_view text);
std::string format_bytes(Count bytes);

}  // namespace topofront
