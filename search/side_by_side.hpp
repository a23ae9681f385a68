// Runs independent searches at once, as a small one cannot keep every thread busy.
#pragma once

#include <functional>
#include <string_view>

#include "search/options.hpp"

namespace topofront {

/// Calls `job` for 0 up to `count`, starting them in that order. Each must search with the options that it is
/// given, through which the progress of all is shown as one `task`. If jobs throw, the later ones are
/// cancelled, and the earliest one's exception is passed on, whatever the number of threads.
void side_by_side(size_t count, std::string_view task, const SearchOptions& options,
                  const std::function<void(size_t, const SearchOptions&)>& job);

}  // namespace topofront
