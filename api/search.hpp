// The Pareto fronts of queries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/query.hpp"
#include "api/search_options.hpp"
#include "api/search_result.hpp"

namespace topofront::api {

/// The fronts are the same on any number of threads. Several queries need names, all different.
SearchResult search(const Context& context, const std::vector<Query>& queries,
                    const SearchOptions& options = {});

/// The result of one run, from the files of all its shards. Those keep only the notes on what was sampled;
/// the shards told the others.
SearchResult merge(const Context& context, const std::vector<std::string>& shard_paths);

/// Which shard a file holds; nothing if it is missing, or no shard.
std::optional<Shard> shard_in(const std::string& path);

}  // namespace topofront::api
