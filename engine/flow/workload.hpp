// An application's traffic, with what is worked out once for all the networks that it is placed on.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "engine/flow/traffic.hpp"

namespace topofront {

/// Safe to use from several threads.
class Workload {
 public:
  explicit Workload(Traffic traffic);

  [[nodiscard]] const Traffic& traffic() const { return traffic_; }
  [[nodiscard]] Wide total() const { return total_; }
  /// The weight that is left if each rank's so many heaviest flows are taken away.
  [[nodiscard]] Wide weight_beyond(Count partners) const;
  /// Of the traffic together with `options`. It is worked out once for each.
  [[nodiscard]] std::string digest_with(const std::string& options) const;

 private:
  Traffic traffic_;
  Wide total_;
  std::vector<Wide> heaviest_;  // at k, the sum over ranks of the k heaviest flows from each
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> digests_;
};

}  // namespace topofront
