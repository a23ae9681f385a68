// What a search's report says beyond its rows. Each piece is found on first use, and kept.
#pragma once

#include "api/internal/search_state.hpp"

namespace topofront::api::detail {

/// Throws InputError for one shard of several.
FrontReport whole_report(const Study& study);

/// Unless `in_full`, now or before, a runner-up that takes a long search is left out.
const PriceAdvice& prices_of(const SearchState& state, size_t part, bool in_full);

/// For every part. The nearest misses of those that have no front are hunted for only if asked.
std::vector<Advice> advice_of(const SearchState& state, bool with_misses);

/// For each part, what the reports of a merge will need of this shard.
std::vector<Brought> brought_for_merge(const SearchState& state);

}  // namespace topofront::api::detail
