// The speed of a cable, as people and tools write it.
#pragma once

#include <optional>
#include <string_view>

#include "engine/plugin/rational.hpp"

namespace topofront {

/// In Gb/s: "100G", "25 Gb/s", "400GBASE-DR4", "2x200G", or InfiniBand's "4xHDR", "HDR100" and "NDR", which
/// give their data rates. A bare number is in units of `bare`. Nothing for other text.
std::optional<Rational> parse_link_rate(std::string_view text, const std::optional<Rational>& bare = {});

/// In Gb/s: "Gbps", "Mb/s", "G". Nothing for other text.
std::optional<Rational> parse_rate_unit(std::string_view text);

/// "HDR" for InfiniBand's signalling rate "53.125"; empty if there is none.
std::string_view infiniband_generation(std::string_view lane_gbps);

}  // namespace topofront
