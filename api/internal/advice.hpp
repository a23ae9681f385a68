// What a search's report says beyond its rows. Each piece is found on first use, and kept.
#pragma once

#include "api/internal/search_state.hpp"

namespace topofront::api::detail {

/// Throws InputError for one shard of several.
FrontReport whole_report(const Study& study);

/// Unless `in_full`, or it has been found already, a runner-up that takes a long search is left out.
const std::vector<PriceContest>& contests_of(const SearchState& state, size_t part, bool in_full);

/// For every part. Only `in_full` hunts for the nearest misses of those that have no front, which a merge
/// cannot.
std::vector<Advice> advice_of(const SearchState& state, bool in_full);

}  // namespace topofront::api::detail
