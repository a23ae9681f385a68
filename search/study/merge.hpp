// Joins the studies of shards.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "search/study/study.hpp"

namespace topofront {

/// The study that one run would have made, before its parts are settled. Throws InputError, naming the file,
/// for a shard that is missing, repeated or from another search.
Study merge_shards(std::vector<std::pair<std::string, Study>> shards);

}  // namespace topofront
