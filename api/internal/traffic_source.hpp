// Loads the traffic that a call names.
#pragma once

#include <optional>
#include <string>

#include "api/internal/call.hpp"
#include "engine/flow/traffic.hpp"

namespace topofront::api::detail {

/// As load_traffic(), and tells its notes.
Traffic read_traffic(Call& call, const std::string& source, bool ignores_weights,
                     std::optional<Count> default_ranks);

}  // namespace topofront::api::detail
