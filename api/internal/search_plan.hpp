// What a search and its dry run both start from.
#pragma once

#include <vector>

#include "api/internal/call.hpp"
#include "api/query.hpp"
#include "api/search_options.hpp"

namespace topofront::api::detail {

/// Throws InputError if there is none, their names do not tell them apart, or one is from another context.
std::vector<Scenario> scenarios_of(const Context& context, const std::vector<Query>& queries);

/// The search's own options, which report to the call. Throws InputError if one is out of range.
topofront::SearchOptions search_options(Call& call, const SearchOptions& options, Clock::time_point start);

std::optional<Clock::time_point> deadline_of(const SearchOptions& options, Clock::time_point start);

}  // namespace topofront::api::detail
