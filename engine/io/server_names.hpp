// The list of --hosts, which gives endpoints the names of their servers.
#pragma once

#include <string>
#include <vector>

#include "engine/io/text_file.hpp"

namespace topofront {

/// The limit on a placement or a list of server names.
inline constexpr Count kMaxListBytes = Count{512} << 20;

/// The names of the first endpoints, in their order. The text has names and Slurm's ranges, each perhaps with
/// a count of endpoints: name:2, or name slots=2. If it has no count and no name twice, each name is a whole
/// server of `server` endpoints.
std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints, Count server = 1);

/// Whether launchers and Slurm take it for a host's name.
bool is_host_name(std::string_view name);

/// The names, with _ for each character that they do not take. Different names stay different.
std::vector<std::string> as_host_names(std::vector<std::string> names);

}  // namespace topofront
