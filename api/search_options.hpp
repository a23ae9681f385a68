// How a search is to be run.
#pragma once

#include <chrono>
#include <optional>

#include "engine/plugin/integer.hpp"

namespace topofront::api {

inline constexpr Count kMaxShards = 1'000'000;

/// One of `count` parts of the work, from 0.
struct Shard {
  Count index = 0;
  Count count = 1;
};

struct SearchOptions {
  bool keep_all = false;  ///< keep every feasible design, and not only the front
  bool prune = true;      ///< false uses no bounds; the front is the same
  bool verify = false;    ///< rebuild the front's designs, and check them by BFS; a mismatch is a RunError
  /// After this the search stops, and its result is incomplete.
  std::optional<std::chrono::milliseconds> time_limit = {};
  Shard shard = {};
  bool hashes_inputs = false;  ///< for the summary
  /// From when the time limit and the summary count; by default, the call.
  std::optional<std::chrono::steady_clock::time_point> start = {};
  bool by_family = false;  ///< also find each family's own front, or else its nearest miss
};

}  // namespace topofront::api
