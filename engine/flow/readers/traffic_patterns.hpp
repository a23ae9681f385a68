// Built-in traffic, in which every message has weight 1.
#pragma once

#include <optional>
#include <string_view>

#include "engine/flow/traffic.hpp"

namespace topofront {

/// "stencil:dims=16x16x16", "ring:ranks=64", "alltoall" or "butterfly"; nothing if `text` names none.
/// Without a size, a pattern has `default_ranks`. Only "training" has weights.
std::optional<Traffic> pattern_traffic(std::string_view text, std::optional<Count> default_ranks,
                                       Count memory = kUnbounded, bool ignores_weights = false);

}  // namespace topofront
