// The file of --hosts, which gives each endpoint the name of its server.
#pragma once

#include <string>
#include <vector>

#include "engine/io/text_file.hpp"

namespace topofront {

/// The limit on a placement or a list of server names.
inline constexpr Count kMaxListBytes = Count{512} << 20;

/// One name per endpoint, in their order.
std::vector<std::string> parse_server_names(const TextFile& file, Count endpoints);

}  // namespace topofront
