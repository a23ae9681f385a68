// Traffic from a file or a built-in pattern.
#pragma once

#include <optional>
#include <string>

#include "engine/flow/traffic.hpp"
#include "engine/io/input_source.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

/// In any format of the table in traffic_file.cpp. The first note says which, and what was counted.
Traffic parse_traffic(const TextFile& file, bool ignores_weights, const ReadOptions& options = {});

/// A built-in pattern, or a path from `folder` with any options for its reader. A folder of .prof files, or
/// one NAME.RANK.prof, stands for all of them.
Traffic load_traffic(const std::string& source, bool ignores_weights, Count memory,
                     std::optional<Count> default_ranks = {}, const std::string& folder = "");

}  // namespace topofront
