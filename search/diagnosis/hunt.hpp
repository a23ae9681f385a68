// What the hunts for near misses share. Each is capped by work, and so repeats exactly.
#pragma once

#include <algorithm>
#include <atomic>
#include "search/search.hpp"
#include "search/side_by_side.hpp"

namespace topofront {

/// For one bound or one family. A larger network takes more to check, and its buyer waits longer.
inline Work hunt_budget(const Scenario& scenario) {
  const Envelope envelope = scenario.envelope();
  const auto size = static_cast<double>(std::max(envelope.endpoints.min, envelope.nodes.min));
  return std::min(0.15 + size / 50'000, 4.0) * kSecondOfWork;
}

/// Runs the hunts side by side, and keeps what they find in their order.
template <typename Miss>
std::vector<Miss> hunt_all(size_t count, const SearchOptions& options,
                           const std::function<std::optional<Miss>(size_t)>& hunt) {
  std::vector<std::optional<Miss>> found(count);
  std::atomic<Count> done = 0;
  side_by_side(count, "", {}, [&](size_t i, const SearchOptions& /*own*/) {
    if (options.progress)
      options.progress("looking for near misses", "", static_cast<double>(done) / static_cast<double>(count));
    try {
      found[i] = hunt(i);
    } catch (const std::exception&) {
      found[i].reset();  // a space that the user did not ask for may be past a limit
    }
    ++done;
  });
  std::vector<Miss> misses;
  for (std::optional<Miss>& miss : found) {
    if (miss) misses.push_back(*std::move(miss));
  }
  return misses;
}

inline Constraint one_end(const Constraint& both, bool is_max) {
  return {both.metric, is_max ? std::nullopt : both.min, is_max ? both.max : std::nullopt};
}

}  // namespace topofront
