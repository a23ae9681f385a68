// Traffic from a file or a built-in pattern.
#pragma once

#include <optional>
#include <string>

#include "engine/flow/traffic.hpp"
#include "engine/io/text_file.hpp"

namespace topofront {

/// Matrix Market, METIS, a dense or src,dst,bytes table, or the text of Open MPI monitoring files.
Traffic parse_traffic(const TextFile& file, bool ignores_weights);

/// A built-in pattern, or a path from `folder`. A folder of .prof files, or one NAME.RANK.prof, stands for
/// all of them.
Traffic load_traffic(const std::string& source, bool ignores_weights, Count memory,
                     std::optional<Count> default_ranks = {}, const std::string& folder = "");

}  // namespace topofront
