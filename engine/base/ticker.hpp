// How long work shows that it is going on, and is stopped.
#pragma once

#include <functional>

#include "engine/plugin/integer.hpp"

namespace topofront {

/// Told how many of how many parts are done, or 0 of 0 if that is not known. It may be called from any
/// thread, and may throw to stop the work.
using Ticker = std::function<void(Count done, Count total)>;

inline void pulse(const Ticker& tick) {
  if (tick) tick(0, 0);
}

}  // namespace topofront
